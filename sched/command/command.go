// Package command is yarnbox's language: a typed value for each kind of line,
// and one table from which parsing, printing, completion, forms and help come.
//
// Commands are immutable values. A field left at its zero value was not given,
// and takes its default when the command is played; where zero is a value in
// its own right, the field is an Optional.
package command

// Command is one line of the language.
type Command interface {
	Role() Role
}

// Role says what a command does to a run.
type Role uint8

// The roles.
const (
	// Config commands add up to the start-up configuration, or change it later.
	Config Role = iota
	// Action commands do something to the cluster.
	Action
	// Time commands are the only ones in which time passes.
	Time
	// Story commands tell, check or teach, and leave the cluster alone.
	Story
	// Layout commands arrange a file, and are gone once it is loaded.
	Layout
)

type (
	config struct{}
	action struct{}
	timing struct{}
	story  struct{}
	layout struct{}
)

func (config) Role() Role { return Config }
func (action) Role() Role { return Action }
func (timing) Role() Role { return Time }
func (story) Role() Role  { return Story }
func (layout) Role() Role { return Layout }

// Optional is a value whose zero differs from its absence.
type Optional[T any] struct {
	Value T
	Given bool
}

// Some returns an Optional that holds value.
func Some[T any](value T) Optional[T] { return Optional[T]{Value: value, Given: true} }

// Or returns the value if it was given, and fallback otherwise.
func (o Optional[T]) Or(fallback T) T {
	if o.Given {
		return o.Value
	}
	return fallback
}

// Size is the size of a node or a container.
type Size struct {
	MemoryMB int64
	VCores   int64
	Custom   []Amount
}

// Amount is a quantity of a custom resource, such as yarn.io/gpu.
type Amount struct {
	Name  string
	Count int64
}
