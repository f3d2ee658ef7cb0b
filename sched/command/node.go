package command

import (
	"slices"
	"time"

	"yarnbox/sched/conf"
)

type (
	// LabelAdd creates a label, and turns labels on.
	LabelAdd struct {
		action
		Name      string
		Exclusive Optional[bool]
	}
	// NodeAdd starts one NodeManager or, with a Count, Name1 to NameN.
	NodeAdd struct {
		action
		Name           string
		Size           Size
		Label, Rack    string
		Port, HTTPPort int
		Beat           Optional[time.Duration]
		Count, Racks   int
	}
	// NodeReconnect restarts a NodeManager, as before but for the fields given.
	NodeReconnect struct {
		action
		Name           string
		Size           Size
		Port, HTTPPort int
	}
	// NodeResize is the admin's change of a node's size.
	NodeResize struct {
		action
		Name    string
		Size    Size
		Timeout Optional[time.Duration]
	}
	// NodeLabel moves a node to a partition; an empty Label is none.
	NodeLabel struct {
		action
		Name, Label string
	}
	// NodeDecommission excludes a node.
	NodeDecommission struct {
		action
		Name     string
		Graceful Optional[bool]
		Timeout  Optional[time.Duration]
	}
	// NodeKill makes a host die.
	NodeKill onNode
	// NodeStop stops a NodeManager in good order.
	NodeStop onNode
	// NodeLose makes a host die and the RM declare it LOST, both at once.
	NodeLose onNode
	// NodeStart brings a dead or stopped NodeManager back.
	NodeStart onNode
	// NodeBeat makes a node heartbeat now.
	NodeBeat onNode
	// NodeIsolate cuts a host off the network.
	NodeIsolate onNode
	// NodeHeal undoes NodeIsolate.
	NodeHeal onNode
	// NodeSick makes a node report that it is unhealthy.
	NodeSick onNode
	// NodeWell undoes NodeSick.
	NodeWell onNode
	// NodeRecommission undoes NodeDecommission.
	NodeRecommission onNode
)

type onNode struct {
	action
	Name string
}

func nodeSpecs() []*Spec {
	return []*Spec{
		define("node add", "Starts a NodeManager, which registers at once.", nodeAddSlots),
		define("node kill", "The host dies, and tells nobody.", func(c *NodeKill) []slot { return nodeArg(&c.Name) }),
		define("node stop", "The NodeManager stops in good order.", func(c *NodeStop) []slot { return nodeArg(&c.Name) }),
		define("node lose", "The host dies, and the RM declares it LOST without waiting.", func(c *NodeLose) []slot { return nodeArg(&c.Name) }),
		define("node start", "A dead or stopped NodeManager comes back.", func(c *NodeStart) []slot { return nodeArg(&c.Name) }),
		define("node reconnect", "The NodeManager restarts and registers again.", func(c *NodeReconnect) []slot {
			return slices.Concat(nodeArg(&c.Name), sizeSlots("", &c.Size, "the node", "as before"), portSlots(&c.Port, &c.HTTPPort, "as before"))
		}),
		define("node beat", "The node heartbeats now.", func(c *NodeBeat) []slot { return nodeArg(&c.Name) }),
		define("node isolate", "The host loses the network, and its containers run on.", func(c *NodeIsolate) []slot { return nodeArg(&c.Name) }),
		define("node heal", "The host gets the network back.", func(c *NodeHeal) []slot { return nodeArg(&c.Name) }),
		define("node sick", "The node reports that it is unhealthy.", func(c *NodeSick) []slot { return nodeArg(&c.Name) }),
		define("node well", "The node reports that it is healthy again.", func(c *NodeWell) []slot { return nodeArg(&c.Name) }),
		define("node decommission", "The admin excludes the node, which drains and leaves.", func(c *NodeDecommission) []slot {
			return append(nodeArg(&c.Name),
				opt("graceful", &c.Graceful, optional(boolean), "true", "false removes it at once"),
				opt("timeout", &c.Timeout, optional(duration), configured, "how long it may drain"))
		}),
		define("node recommission", "The admin takes the node off the exclude list.", func(c *NodeRecommission) []slot { return nodeArg(&c.Name) }),
		define("node resize", "The admin changes the node's size.", func(c *NodeResize) []slot {
			return append(slices.Concat(nodeArg(&c.Name), sizeSlots("", &c.Size, "the node", "as before")),
				opt("timeout", &c.Timeout, optional(duration), "never", "when containers that no longer fit are killed"))
		}),
		define("node label", "The admin moves the node to a label's partition.", func(c *NodeLabel) []slot {
			return append(nodeArg(&c.Name), arg("label", &c.Label, label, "the label, or - for none"))
		}),
		define("label add", "Creates a label, and turns labels on.", func(c *LabelAdd) []slot {
			return []slot{
				arg("name", &c.Name, name(KindName), "the new label"),
				opt("exclusive", &c.Exclusive, optional(boolean), "true", "false lets unlabelled asks borrow its idle nodes"),
			}
		}),
	}
}

func nodeAddSlots(c *NodeAdd) []slot {
	return slices.Concat(
		[]slot{arg("name", &c.Name, name(KindName), "the host's name")},
		sizeSlots("", &c.Size, "the node", configured),
		[]slot{
			opt("count", &c.Count, number(1, MaxNodes), "", "makes NAME1 to NAMEn"),
			opt("label", &c.Label, label, "none", "its partition"),
			opt("rack", &c.Rack, name(KindRack), conf.DefaultRack, "its rack"),
			opt("racks", &c.Racks, number(1, MaxNodes), "", "with count, deals the nodes over RACK1 to RACKn"),
			opt("beat", &c.Beat, optional(duration), "spread out", "the heartbeat's phase from time zero"),
		},
		portSlots(&c.Port, &c.HTTPPort, configured))
}

func nodeArg(at *string) []slot { return []slot{arg("name", at, name(KindNode), "the node")} }

func portSlots(port, httpPort *int, fallback string) []slot {
	return []slot{
		opt("port", port, number(1, 65535), fallback, "the port in the node's id"),
		opt("http-port", httpPort, number(1, 65535), fallback, "the port of its web page"),
	}
}

func sizeSlots(prefix string, size *Size, of, fallback string) []slot {
	return []slot{
		opt(prefix+"mem", &size.MemoryMB, memory, fallback, "memory of "+of),
		opt(prefix+"vcores", &size.VCores, number[int64](1, maxInt), fallback, "vcores of "+of),
		opt(prefix+"resources", &size.Custom, amounts, "", "custom resources of "+of+", such as yarn.io/gpu:2"),
	}
}
