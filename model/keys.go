package model

import (
	"yarnbox/views"
)

// keyTable is every key of the sandbox. Dispatch, the hint line, the help and docs/keys.md all
// read it. Where two active groups have the same key, the earlier one wins.
func keyTable() []group {
	return []group{
		{title: "Presenting", when: (*sandbox).presenting, actions: []action{
			do(bind("next caption", "pgdown"), (*sandbox).nextCaption).hintBy(0, clickerHint("next")),
			do(bind("previous caption", "pgup"), (*sandbox).previousCaption).hintBy(0, clickerHint("back")),
		}},
		{title: "Inside a heartbeat", when: (*sandbox).walking, actions: []action{
			do(bind("next decision", "right", "w"), walkBy(1)).hint(0, "next"),
			do(bind("previous decision", "left"), walkBy(-1)).hint(0, "previous"),
			do(bind("make the heartbeat happen", "enter"), (*sandbox).beatWalked).hint(0, "do it"),
			do(bind("leave the heartbeat", "esc"), (*sandbox).dismiss).hint(0, "leave"),
		}},
		{title: "While remedies are offered", when: (*sandbox).offering, actions: []action{
			keyed(bindAs("1-9", "apply that remedy", digits[1:]...), (*sandbox).applyRemedy).hint(0, "apply"),
			do(bind("dismiss them", "esc"), (*sandbox).dismiss).hint(0, "dismiss"),
		}},
		{title: "By hand", when: (*sandbox).awaitingHand, actions: []action{
			do(bind("fill in the action that the caption asks for", "enter"), (*sandbox).offerScripted).hint(0, "do it"),
		}},
		{title: "Nodes", pane: only(views.Nodes), actions: []action{
			do(bind("kill the host", "x"), toNode("node kill")).makes("node kill").hint(3, "kill"),
			do(bind("stop the NodeManager", "t"), toNode("node stop")).makes("node stop").hint(7, "stop"),
			do(bind("start it again", "u"), toNode("node start")).makes("node start").hint(7, "start"),
			do(bind("reconnect, maybe with another size", "r"), sizeNode("node reconnect")).makes("node reconnect").hint(3, "reconnect"),
			do(bind("resize", "e"), sizeNode("node resize")).makes("node resize").hint(7, "resize"),
			do(bind("relabel", "l"), onNode(relabel)).makes("node label").hint(3, "label"),
			do(bind("heartbeat now", "h"), toNode("node beat")).makes("node beat").hint(7, "beat"),
			do(bind("cut off or restore its network", "i"), toggleNode("node isolate", "node heal", isolated)).makes("node isolate"),
			do(bind("make it unhealthy or healthy", "y"), toggleNode("node sick", "node well", sick)).makes("node sick"),
			do(bind("drain or recommission", "d"), toggleNode("node decommission", "node recommission", excluded)).makes("node decommission"),
		}},
		{title: "Queues", pane: only(views.Queues), actions: []action{
			do(bind("edit it and its siblings", "e"), (*sandbox).editQueues).hint(3, "edit"),
			do(bind("stop or start it", "t"), (*sandbox).toggleQueue).hint(7, "stop/start"),
		}},
		{title: "Jobs", pane: only(views.Jobs), actions: []action{
			do(bind("kill the job", "x"), onJob(killJob)).makes("app kill").hint(3, "kill"),
			do(bind("move it to another queue", "m"), onJob(moveJob)).makes("app move").hint(3, "move"),
			do(bind("change its priority", "p"), onJob(prioritize)).makes("app priority").hint(4, "priority"),
		}},
		{title: "Containers", pane: only(views.Containers), actions: []action{
			do(bind("end the container", "x"), (*sandbox).endContainer).hint(3, "end"),
		}},
		{title: "Events", pane: only(views.Events), actions: []action{
			do(bind("hold or resume the scheduler's events", "h"), (*sandbox).toggleEvents).hint(3, "hold/resume"),
		}},
		{title: "Switches", pane: only(views.Switches), actions: []action{
			do(bind("flip the switch", "e", "x"), (*sandbox).flipSwitch).hint(3, "flip"),
			do(bind("set them all as a release had them", "r"), (*sandbox).pickRelease).hint(3, "release"),
		}},
		{title: "Searching the log", when: (*sandbox).searchingLog, actions: []action{
			do(bind("next match", "n"), matchInLog(true)).hint(2, "next"),
			do(bind("previous match", "N"), matchInLog(false)).hint(2, "previous"),
		}},
		{title: "Time", actions: []action{
			do(bind("play or pause", " ", "."), (*sandbox).togglePlay).hintBy(1, (*sandbox).playHint),
			do(bind("step one event", "right"), fromHere((*sandbox).step)).hint(5, "step"),
			do(bind("step back one event", "left"), fromHere((*sandbox).stepBack)).hint(6, "back"),
			do(bind("skip to the next decision", "n"), fromHere((*sandbox).skipToDecision)).hint(8, "next decision"),
			do(bind("faster", ">"), changeSpeed(1)).hint(4, "faster"),
			do(bind("slower", "<"), changeSpeed(-1)).hint(8, "slower"),
			do(bind("next caption, action or finding", "]"), fromHere((*sandbox).nextMark)),
			do(bind("previous one", "["), fromHere((*sandbox).previousMark)),
			do(bind("scrub forward", "}", "shift+right"), scrub(1)),
			do(bind("scrub back", "{", "shift+left"), scrub(-1)),
			do(bind("go to a time, caption or finding", "g"), (*sandbox).goTo),
			do(bind("undo the last action", "z"), fromHere((*sandbox).undo)).hint(8, "undo"),
			do(bind("switch branch", "b"), (*sandbox).pickBranch).hintBy(4, (*sandbox).branchHint),
			do(bind("restart the run or lesson", "Z"), (*sandbox).restart).hintBy(4, (*sandbox).restartHint),
		}},
		{title: "Act", actions: []action{
			do(bind("submit a job", "s"), (*sandbox).submit).makes("submit").hint(2, "submit"),
			do(bind("add a node", "a"), (*sandbox).addNode).makes("node add").hintBy(2, (*sandbox).firstNodesHint),
			do(bind("ask for containers (manual job)", "A"), (*sandbox).askForContainers).makes("ask").hintBy(2, (*sandbox).askHint),
			do(bind("end a container of the job", "X"), onJob(pickContainer)).makes("finish"),
			do(bind("add a label", "L"), fillIn("label add", "name", "exclusive")).makes("label add"),
			do(bind("edit queues", "Q"), (*sandbox).editQueues),
			do(bind("set a key or switch", "="), (*sandbox).openSetting).makes("set"),
			do(bind("add a caption", `"`), fillIn("say", "text")),
			do(bind("type a command", ":"), (*sandbox).openPrompt).hint(4, "command"),
		}},
		{title: "Understand", actions: []action{
			do(bind("find what would help the job", "f"), onJob(findRemedies)).hint(6, "what helps"),
			do(bind("walk through the node's heartbeat", "w"), onNode(walkHeartbeat)),
			do(bind("turn a fix on", "F"), (*sandbox).pickFix).hintBy(2, (*sandbox).fixHint),
			do(bind("compare with a fix or setting, or stop", "c"), (*sandbox).toggleComparison).hintBy(2, (*sandbox).compareHint),
			do(bind("go to where the two sides part", "D"), whileComparing((*sandbox).goToParting)).hintBy(2, comparingHint("first difference")),
			do(bind("sum up the comparison", "O"), whileComparing((*sandbox).showOutcome)).hintBy(2, comparingHint("outcome")),
			do(bind("list assumptions and notices", "!"), (*sandbox).showNotices).hintBy(2, (*sandbox).noticesHint),
			do(bind("lesson: a hint", "H"), (*sandbox).showHint).hintBy(1, (*sandbox).hintHint),
			do(bind("lesson: reveal the explanation", "R"), (*sandbox).reveal).hintBy(1, (*sandbox).revealHint),
			do(bind("shrink the run to its finding", "K"), fromHere((*sandbox).shrink)),
		}},
		{title: "Look", actions: []action{
			do(bind("next pane", "tab"), focusBy(1)).hint(6, "pane"),
			do(bind("previous pane", "shift+tab"), focusBy(-1)),
			keyed(bindAs("0-9", "the pane of that number", digits...), (*sandbox).focusDigit),
			keyed(bindAs("↑ ↓ k j", "select a row", "up", "down", "k", "j"), (*sandbox).moveCursor),
			keyed(bindAs("pgup pgdn", "by a page", "pgup", "pgdown"), (*sandbox).moveCursor),
			keyed(bindAs("home end", "the first or last row", "home", "end"), (*sandbox).moveCursor),
			do(bind("details of the row", "enter"), (*sandbox).showDetails).hint(8, "details"),
			do(bind("filter the pane, or search the log", "/"), (*sandbox).openFilter).hintBy(3, (*sandbox).filterHint),
			do(bind("enlarge the pane", "+"), (*sandbox).toggleZoom),
			do(bind("nodes as bars or as a map", "v"), (*sandbox).cycleNodeStyle).hintBy(2, amongManyNodes("map")),
			do(bind("sort the nodes", "S"), (*sandbox).cycleNodeSort).hintBy(2, amongManyNodes("sort")),
			do(bind("present, break out, or return to the script", "P"), (*sandbox).togglePresenting).hintBy(0, (*sandbox).presentHint),
			do(bind("mouse on or off", "M"), (*sandbox).toggleMouse),
			do(bind("cancel long work, a filter or the zoom", "esc"), (*sandbox).escape),
		}},
		{title: "Files", actions: []action{
			do(bind("open a preset or a file", "o"), (*sandbox).pickSource).hint(7, "open"),
			do(bind("save the run", "W", "ctrl+s"), fromHere((*sandbox).save)).hintBy(4, (*sandbox).saveHint),
			do(bind("edit the run's text and replay it", "E"), fromHere((*sandbox).editRun)),
			do(bind("export capacity-scheduler.xml", "ctrl+e"), (*sandbox).export),
			do(bind("this help", "?"), (*sandbox).showHelp).hint(lastHint, "help"),
			do(bind("suspend to the shell", "ctrl+z"), (*sandbox).suspend),
			do(bind("quit; --resume brings the work back", "q", "ctrl+c"), (*sandbox).quit).hint(9, "quit"),
		}},
	}
}

var digits = []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"}
