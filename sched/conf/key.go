package conf

// Key is one row of the table of keys.
type Key struct {
	// Name may hold <queue>, <label>, <user>, <policy> and <type>, which stand for names.
	Name string
	// Default is empty for a key that is unset or inherited.
	Default string
	Help    string
	// Type says in a word what the value is.
	Type string
	// Choices are the usual values, where there are few.
	Choices  []string
	Read     When
	Modelled bool

	on    queueKind
	check func(text string) error
	store func(text string) error // into the field that the row was made for
}

// When says at what moment a key is read.
type When uint8

// The moments at which keys are read.
const (
	AtRefresh When = iota // at start-up and at each refresh of the queues
	AtStart               // only when the ResourceManager starts
	PerJob                // when a job is submitted
	PerNode               // when a NodeManager starts
	AtOnce                // whenever it matters; the switches
)

func (w When) String() string {
	return [...]string{"refresh", "start-up", "job", "node", "at once"}[w]
}

// queueKind says on which queues Hadoop reads a key.
type queueKind uint8

const (
	anyQueue queueKind = iota
	leaves
	parents
)

// unmodelled makes a row for a key that Hadoop reads and yarnbox only keeps.
func unmodelled(name, help string) Key { return Key{Name: name, Help: help} }

// onlyChecked marks a key that can get a configuration refused and has no other effect here.
func onlyChecked(key Key) Key {
	key.Modelled = false
	return key
}

func read(when When, keys ...Key) []Key {
	for i := range keys {
		keys[i].Read = when
	}
	return keys
}

func only(on queueKind, keys ...Key) []Key {
	for i := range keys {
		keys[i].on = on
	}
	return keys
}
