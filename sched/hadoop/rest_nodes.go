package hadoop

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"yarnbox/sched/command"
	"yarnbox/sched/phrase"
)

// nodesReply is the reply for /ws/v1/cluster/nodes.
type nodesReply struct {
	Nodes struct{ Node list[restNode] }
}

type restNode struct {
	ID, NodeHostName, NodeHTTPAddress, Rack, State string
	NodeLabels                                     list[string]
	NumContainers                                  int64

	UsedMemoryMB, AvailMemoryMB             int64
	UsedVirtualCores, AvailableVirtualCores int64
	TotalResource                           restResource
}

type restResource struct {
	Memory, VCores       int64
	ResourceInformations struct {
		ResourceInformation list[struct {
			Name  string
			Value int64
		}]
	}
}

func (r restResource) size() command.Size {
	size := command.Size{MemoryMB: r.Memory, VCores: r.VCores}
	for _, info := range r.ResourceInformations.ResourceInformation {
		if info.Name != "memory-mb" && info.Name != "vcores" && info.Value > 0 {
			size.Custom = append(size.Custom, command.Amount{Name: info.Name, Count: info.Value})
		}
	}
	return size
}

// brackets writes the resource as a queue's absolute capacity.
func (r restResource) brackets() string {
	parts := []string{fmt.Sprintf("memory=%d,vcores=%d", r.Memory, r.VCores)}
	for _, a := range r.size().Custom {
		parts = append(parts, fmt.Sprintf("%s=%d", a.Name, a.Count))
	}
	return "[" + strings.Join(parts, ",") + "]"
}

// activeStates holds, for each state of a node that is still there, the command that brings it about.
var activeStates = map[string]func(name string) command.Command{
	"NEW":             nil,
	"RUNNING":         nil,
	"UNHEALTHY":       func(name string) command.Command { return command.NodeSick{Name: name} },
	"DECOMMISSIONING": func(name string) command.Command { return command.NodeDecommission{Name: name} },
}

var finalStates = []string{"DECOMMISSIONED", "LOST", "REBOOTED", "SHUTDOWN"}

func (r *reader) readNodes(reply nodesReply, at command.Place) error {
	at.Line = 0
	var gone []string
	var containers int64
	for _, n := range reply.Nodes.Node {
		n.State = cmp.Or(strings.ToUpper(strings.TrimSpace(n.State)), "RUNNING")
		switch _, active := activeStates[n.State]; {
		case active:
			if err := r.addNode(r.restNode(n, at)); err != nil {
				return err
			}
		case slices.Contains(finalStates, n.State):
			gone = append(gone, n.ID+" "+n.State)
		default:
			return fail(at, "the node %s has the state %q, which is not one of Hadoop's", n.ID, n.State)
		}
		containers += n.NumContainers
	}
	if len(reply.Nodes.Node) == 0 {
		r.note(at, "this reply lists no nodes")
	}
	if gone != nil {
		r.note(at, "nodes that have left the cluster are left out: %s", phrase.Few(gone))
	}
	if containers > 0 {
		r.note(at, "the nodes start empty: the reply counts %d containers and does not describe them", containers)
	}
	return nil
}

func (r *reader) restNode(from restNode, at command.Place) node {
	host, port := hostAndPort(from.ID)
	n := node{at: at, then: activeStates[from.State]}
	n.Name, n.Rack, n.Port, n.Size = cmp.Or(from.NodeHostName, host), from.Rack, port, from.TotalResource.size()
	_, n.HTTPPort = hostAndPort(from.NodeHTTPAddress)
	if n.Size.MemoryMB == 0 {
		n.Size.MemoryMB, n.Size.VCores = from.UsedMemoryMB+from.AvailMemoryMB, from.UsedVirtualCores+from.AvailableVirtualCores
		r.note(at, "each node's size is assumed to be what it uses plus what is available")
	}
	if n.Size.MemoryMB == 0 || n.Size.VCores == 0 {
		r.note(at, "where the reply gives a node no memory or no vcores, the configured default is assumed")
	}
	if len(from.NodeLabels) > 0 && from.NodeLabels[0] != "" {
		n.Label = from.NodeLabels[0]
		r.note(at, "the label %s is assumed to be exclusive", n.Label)
	}
	return n
}
