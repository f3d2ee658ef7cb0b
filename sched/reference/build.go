package reference

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

//go:embed harness
var harness embed.FS

// A Release names the Hadoop to compare with.
type Release struct {
	Version   string `name:"hadoop" default:"3.4.0" help:"The version of Hadoop, from Maven Central or your own 'mvn install'."`
	ClassPath string `name:"classpath" help:"Classes that go before the release's, such as a module's target/classes."`
}

// modelled is the release that yarnbox's defaults follow.
const modelled = "3.4.0"

// ownBuild reports whether the classes may change under the same name.
func (r Release) ownBuild() bool {
	return r.ClassPath != "" || strings.HasSuffix(r.Version, "-SNAPSHOT")
}

// build compiles the harness for the release, unless that has been done, and
// returns its folder in the user's cache with the class path to run it on.
func (r Release) build() (folder, classPath string, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", "", err
	}
	folder = filepath.Join(cache, "yarnbox-reference", r.Version+"-"+harnessDigest())
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", "", err
	}
	lock := flock.New(filepath.Join(folder, "lock"))
	if err := lock.Lock(); err != nil {
		return "", "", err
	}
	defer lock.Close()

	saved := filepath.Join(folder, "classpath")
	if _, err := os.Stat(saved); err != nil {
		if err := r.compile(filepath.Join(folder, "harness"), saved); err != nil {
			return "", "", err
		}
	}
	text, err := os.ReadFile(saved)
	return folder, joinPath(r.ClassPath, string(text)), err
}

// compile writes the class path to a file once all is built.
func (r Release) compile(work, saved string) error {
	fmt.Fprintf(os.Stderr, "building the harness for Hadoop %s\n", r.Version)
	if err := os.RemoveAll(work); err != nil {
		return err
	}
	if err := os.CopyFS(filepath.Dir(work), harness); err != nil {
		return err
	}
	jars, err := r.jars(work)
	if err != nil {
		return err
	}
	against := jars
	if r.isHadoop2() {
		if against, err = (Release{Version: modelled}).jars(work); err != nil {
			return err
		}
	}
	sources, err := fs.Glob(os.DirFS(work), "src/*.java")
	if err != nil {
		return err
	}
	if err := runIn(work, "javac", append([]string{"-nowarn", "-proc:none", "-d", "src", "-cp", against}, sources...)...); err != nil {
		return err
	}
	return os.WriteFile(saved, []byte(joinPath(filepath.Join(work, "src"), jars)), 0o644)
}

// jars has Maven fetch the release, and returns its class path.
func (r Release) jars(work string) (string, error) {
	args := []string{"-q", "-B", "dependency:build-classpath", "-Dmdep.outputFile=" + r.Version, "-Dhadoop.version=" + r.Version}
	if r.isHadoop2() {
		args = append(args, "-Dhadoop.extra=hadoop-yarn-api")
	}
	if err := runIn(work, "mvn", args...); err != nil {
		return "", err
	}
	jars, err := os.ReadFile(filepath.Join(work, r.Version))
	return string(jars), err
}

func runIn(folder, program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Dir = folder
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

func joinPath(first, rest string) string {
	if first == "" {
		return rest
	}
	return first + string(os.PathListSeparator) + rest
}

// harnessDigest changes whenever a source of the harness does.
func harnessDigest() string {
	sum := sha256.New()
	_ = fs.WalkDir(harness, ".", func(path string, _ fs.DirEntry, _ error) error {
		text, _ := harness.ReadFile(path) // a folder has none
		sum.Write(text)
		return nil
	})
	return fmt.Sprintf("%.6x", sum.Sum(nil))
}
