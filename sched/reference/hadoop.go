package reference

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"yarnbox/sched"
)

// Hadoop is a real ResourceManager in a JVM, which starts when it is first needed.
type Hadoop struct {
	Release
	folder, classPath string
	options           []string // of the JVM

	jvm     *exec.Cmd
	scratch string
	in      io.WriteCloser
	out     *json.Decoder
}

// Open builds the harness for a release. The JVM is tuned for many short runs.
func Open(r Release) (*Hadoop, error) {
	folder, classPath, err := r.build()
	options := []string{"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xms512m"}
	return &Hadoop{Release: r, folder: folder, classPath: classPath, options: options}, err
}

// Chance is what differs between two runs of one Hadoop on the same inputs.
type Chance struct {
	// StartMillis is the wall clock at start-up, which is part of every id and so of its hash.
	StartMillis int64
	// FreeHashes leaves identity hashes to the JVM. Otherwise they give insertion order.
	FreeHashes bool
}

// Pinned is the run of Hadoop that yarnbox has to match.
var Pinned = Chance{StartMillis: sched.ClusterTimestamp}

// unpinned are runs that differ from it in one way each.
var unpinned = []Chance{
	{StartMillis: sched.ClusterTimestamp + 1},
	{StartMillis: sched.ClusterTimestamp, FreeHashes: true},
}

func (c Chance) String() string {
	switch {
	case c.FreeHashes:
		return "the JVM's own identity hashes"
	case c != Pinned:
		return "another start time"
	}
	return "no chance"
}

// Play returns Hadoop's answers to a stream. They end early if it would not start, or crashed.
func (h *Hadoop) Play(s Stream, chance Chance) ([]Answer, error) {
	request, err := json.Marshal(struct {
		Stream
		Chance
	}{s, chance})
	if err != nil {
		return nil, err
	}
	var result struct{ Answers []Answer }
	repeatable := !chance.FreeHashes && !h.ownBuild()
	cached := filepath.Join(h.folder, fmt.Sprintf("%.12x.json.gz", sha256.Sum256(request)))
	if repeatable && readPacked(cached, &result) == nil {
		return result.Answers, nil
	}
	if err := h.exchange(request, &result); err != nil {
		return nil, err
	}
	if repeatable {
		err = writePacked(cached, result)
	}
	return result.Answers, err
}

func (h *Hadoop) exchange(request []byte, result any) error {
	if h.jvm == nil {
		if err := h.start(); err != nil {
			return err
		}
	}
	_, err := h.in.Write(append(request, '\n'))
	if err == nil {
		err = h.out.Decode(result)
	}
	if err != nil {
		log, _ := os.ReadFile(filepath.Join(h.scratch, "stderr"))
		return fmt.Errorf("the harness stopped: %w\n%s", err, log)
	}
	return nil
}

func (h *Hadoop) start() (err error) {
	if h.scratch, err = os.MkdirTemp("", "yarnbox-hadoop-"); err != nil {
		return err
	}
	log, err := os.Create(filepath.Join(h.scratch, "stderr"))
	if err != nil {
		return err
	}
	defer log.Close()

	// With a hosts file the JVM never asks DNS, whatever the harness may have missed.
	args := slices.Concat(h.options, []string{"-Djdk.net.hosts.file=" + os.DevNull, "-cp", h.classPath, "yarnbox.Main", h.scratch})
	jvm := exec.Command("java", args...)
	jvm.Stderr = log
	if h.in, err = jvm.StdinPipe(); err != nil {
		return err
	}
	out, err := jvm.StdoutPipe()
	if err != nil {
		return err
	}
	if err := jvm.Start(); err != nil {
		return err
	}
	h.jvm, h.out = jvm, json.NewDecoder(out)
	return nil
}

// Close ends the JVM.
func (h *Hadoop) Close() error {
	if h.jvm == nil {
		return os.RemoveAll(h.scratch)
	}
	return errors.Join(h.in.Close(), h.jvm.Wait(), os.RemoveAll(h.scratch))
}
