package model

import (
	"fmt"
	"strings"
	"testing"

	"yarnbox/sched/golden"
)

const keysIntroduction = `# Keys

~?~ shows this list on the screen, and the bottom line shows the keys that matter at the moment. A key that changes the
cluster echoes its line of the [language](language.md), which ~:~ then recalls with ~↑~.

This page is written by ~UPDATE=1 go test ./model~.
`

const keysEnding = `
## Forms, lists and the prompt

The clock stands still while one of these is open. Lines are edited with the usual keys, such as ~ctrl+a~, ~ctrl+w~ and
~ctrl+u~.

| Key | In a form | In a list | At the prompt |
| --- | --- | --- | --- |
| letters | Replace the value that was filled in | Narrow the list | Type a command |
| ~tab~ | Next field | Next entry | Complete, or offer the next completion |
| ~↑~ ~↓~ | Previous or next field | Previous or next entry | Earlier or later commands |
| ~←~ ~→~ | Choose among the known values | | ~→~ takes the faint completion |
| ~ctrl+o~ | Show all of the command's options | | |
| ~enter~ | Do it, or say why not | Pick | Do it, or say why not |
| ~esc~ | Cancel | Cancel | Cancel |

A form takes the faint completion that it shows, unless you type a space after your word. After ~set~, any part of a
key completes, and so do its usual values.

In the queue editor, typing adds to the list of children. Percentages that you leave alone share what the others
leave, so the sum stays at 100. All its changes make one refresh. To nest queues, name a leaf as the parent; Hadoop needs
it stopped for that, so a second refresh starts it again.

A pasted line goes to the prompt. Several pasted lines can be opened as a run of their own, or done in this one.

## The mouse

A click selects a row, and a second shows its details. The wheel moves the cursor. Clicking or dragging on the timeline
goes to that time, and clicking a hint presses its key. ~M~ or ~--no-mouse~ leaves the mouse to the terminal, which can then
select text.

## The editor

~E~ opens the run's text in ~$VISUAL~, ~$EDITOR~ or else ~vi~ (Notepad on Windows), and replays it when the editor exits.
If the text has a fault, you can go back to it. ~o~ lists the run as it was before.
`

func TestKeysPage(t *testing.T) {
	const path = "../docs/keys.md"
	page := keysIntroduction
	for _, g := range helpGroups(keyTable()) {
		page += fmt.Sprintf("\n## %s\n\n| Key | Does |\n| --- | --- |\n", g.Title)
		for _, k := range g.Keys {
			page += fmt.Sprintf("| ~%s~ | %s |\n", strings.ReplaceAll(k.Key, " ", "~ ~"), k.Does)
		}
	}
	golden.File(t, path, strings.ReplaceAll(page+keysEnding, "~", "`"))
}

func TestNoKeyHidesAnother(t *testing.T) {
	table := keyTable()
	for i, g := range table {
		taken := map[string]string{}
		for j, other := range table {
			if g.when != nil && j != i || j != i && (other.when != nil || other.pane != nil) {
				continue // modes are meant to hide keys, and only one pane has the focus
			}
			for _, a := range other.actions {
				for _, k := range a.Keys() {
					if first, twice := taken[k]; twice {
						t.Errorf("in %s, %q is both %q and %q", g.title, k, first, a.Help().Desc)
					}
					taken[k] = a.Help().Desc
				}
			}
		}
	}
}
