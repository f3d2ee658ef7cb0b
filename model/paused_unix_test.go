//go:build unix

package model

import (
	"io"
	"syscall"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// BenchmarkPaused reports the share of a core that a paused sandbox of 10,000 nodes takes under a real Bubble Tea program.
func BenchmarkPaused(b *testing.B) {
	used := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	u := sit(b, "large", Options{Paused: true})
	program := tea.NewProgram(u.sandbox, tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithoutSignalHandler())
	go program.Run() //nolint:errcheck // it ends by Quit
	time.Sleep(time.Second)
	before := used()
	for b.Loop() {
		time.Sleep(time.Second)
	}
	b.ReportMetric(100*float64(used()-before)/float64(b.Elapsed()), "%-of-a-core")
	program.Quit()
	program.Wait()
}
