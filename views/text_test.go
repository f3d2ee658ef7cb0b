package views

import (
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
	"pgregory.net/rapid"
)

func blank(width, height int) area {
	return (&canvas{styler: newStyler(Theme{Profile: termenv.Ascii})}).reset(width, height)
}

func TestFormats(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{size(512), "512M"},
		{size(5632), "5.5G"},
		{size(-4608), "-4.5G"},
		{size(3 << 20), "3T"},
		{clock(43500 * time.Millisecond), "00:43.500"},
		{clock(25*time.Hour + 61*time.Second), "25:01:01.000"},
		{span(999 * time.Millisecond), "0.9s"},
		{span(90 * time.Second), "1m30s"},
		{span(125 * time.Minute), "2h05m"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestWideCharactersAreNeverCutInHalf(t *testing.T) {
	a := blank(7, 2)
	a.write(0, 0, normal.of("日本語日本"))
	a.write(0, 1, normal.of("日本語"))
	a.write(1, 1, normal.of("ab"))
	if got, want := a.canvas.String(), "日本語…\n ab 語 "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWrappingKeepsEveryWordAndItsStyle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.StringOf(rapid.SampledFrom([]rune("ab -é日")))
		plain, loud := words.Draw(t, "plain"), words.Draw(t, "loud")
		room := rapid.IntRange(4, 20).Draw(t, "room")
		got := map[style]string{}
		for _, l := range flow(nil, normal.of(plain).and(bad, loud), room) {
			for _, p := range l {
				got[p.style] += strings.ReplaceAll(p.text, " ", "")
			}
		}
		if got[normal] != strings.ReplaceAll(plain, " ", "") || got[bad] != strings.ReplaceAll(loud, " ", "") {
			t.Errorf("got %q and %q", got[normal], got[bad])
		}
	})
}

func TestAnyTextFillsItsRowExactly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := blank(rapid.IntRange(1, 12).Draw(t, "width"), 1)
		for range 3 {
			text := rapid.StringOf(rapid.SampledFrom([]rune("a \x1b\n\u0301\u200b\u009b日😀é\ufffd"))).Draw(t, "text")
			a.write(rapid.IntRange(0, a.w).Draw(t, "x"), 0, normal.of(text))
		}
		if row := a.canvas.String(); ansi.StringWidth(row) != a.w || strings.ContainsAny(row, "\x1b\n\u009b") {
			t.Errorf("row %q is not %d cells of text", row, a.w)
		}
	})
}

func TestTheCursorOfALongInputStaysInSight(t *testing.T) {
	a := blank(10, 1)
	a.input(Input{Value: "node add nm1 mem=8G", Cursor: 19}, true)
	if got, want := a.canvas.String(), "1 mem=8G▏ "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
