package command

// FormatVersion is the version of the language that this package writes.
const FormatVersion = 1

// Playback says whether time runs when the screen opens.
type Playback string

// The ways to open.
const (
	Paused  Playback = "paused"
	Playing Playback = "playing"
)

type (
	// Version states the version of the language that a file is written in.
	Version struct {
		layout
		Number int
	}
	// Load stands for the commands read from another source.
	Load struct {
		layout
		Path string
	}
	// Open marks where the screen opens.
	Open struct {
		layout
		Playback Playback
	}
	// End marks where a run without a screen ends.
	End struct{ layout }
	// Fork marks where the branch of that name leaves the main line.
	Fork struct {
		layout
		Name string
	}
	// Branch starts the lines of a branch, which last until the next Branch.
	Branch Fork
)

func layoutSpecs() []*Spec {
	return []*Spec{
		define("yarnbox", "The format version. Written on save; optional by hand.", func(c *Version) []slot {
			return []slot{arg("version", &c.Number, version, "the version")}
		}),
		define("load", "Reads Hadoop files or another scenario. Saving writes out what was read, so the files are not needed again.", func(c *Load) []slot {
			return []slot{arg("path", &c.Path, word(KindPath), "a file or folder, relative to this file")}
		}),
		define("open", "The screen opens here, with all that comes before already played.", func(c *Open) []slot {
			return []slot{optionalArg("playback", &c.Playback, oneOf(Paused, Playing), string(Paused), "whether time runs")}
		}),
		define("end", "A run without a screen ends here. The screen can play on into the lines that follow.", func(*End) []slot { return nil }),
		define("fork", "Marks where a branch leaves the main line.", func(c *Fork) []slot {
			return []slot{arg("name", &c.Name, name(KindName), "the branch")}
		}),
		define("branch", "Ends the main line, and starts the lines that follow the fork of that name.", func(c *Branch) []slot {
			return []slot{arg("name", &c.Name, name(KindName), "the branch")}
		}),
	}
}
