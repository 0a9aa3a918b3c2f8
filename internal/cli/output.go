package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/fatih/color"
	"golang.org/x/term"

	"github.com/robotsmith/robotsmith/internal/lint"
	"github.com/robotsmith/robotsmith/internal/prose"
	"github.com/robotsmith/robotsmith/internal/syntax"
)

// An error in writing sticks to session.out, and Main reports it when it flushes.
// Only a command that streams need look at it sooner.

// styled is text that is already safe for a terminal, and may hold colour.
type styled string

func paint(text string, attributes ...color.Attribute) styled {
	if color.NoColor {
		return styled(prose.Printable(text))
	}
	return styled(color.New(attributes...).Sprint(prose.Printable(text)))
}

// outcome paints text green or red.
func outcome(text string, good bool) styled {
	if good {
		return paint(text, color.FgGreen)
	}
	return paint(text, color.FgRed)
}

func severity(s lint.Severity) styled {
	return paint(s.String(), [...]color.Attribute{color.FgCyan, color.FgYellow, color.FgRed}[s], color.Bold)
}

// safely formats a line whose arguments may come from a file, a server or a log.
func safely(format string, args []any) string {
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			args[i] = prose.Printable(arg)
		case error:
			args[i] = prose.Printable(arg.Error())
		}
	}
	return fmt.Sprintf(format, args...) + "\n"
}

// say writes a line of results.
func (s *session) say(format string, args ...any) error {
	_, err := s.out.WriteString(safely(format, args))
	return err
}

// note writes a line to standard error, after the results so far.
func (s *session) note(format string, args ...any) {
	s.out.Flush()
	os.Stderr.WriteString(safely(format, args))
}

// sayJSON writes one object on a line.
func (s *session) sayJSON(value any) error {
	encoder := json.NewEncoder(controlEscaper{s.out})
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// controlEscaper escapes DEL and the C1 controls, which JSON lets through and terminals obey.
type controlEscaper struct{ out *bufio.Writer }

func (e controlEscaper) Write(line []byte) (int, error) {
	if !bytes.ContainsAny(line, "\x7f") && bytes.IndexByte(line, 0xc2) < 0 {
		return e.out.Write(line)
	}
	var err error
	for _, r := range string(line) {
		if r != '\n' && unicode.IsControl(r) {
			_, err = fmt.Fprintf(e.out, `\u%04x`, r)
		} else {
			_, err = e.out.WriteRune(r)
		}
	}
	return len(line), err
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// sayFile writes a robots.txt: byte for byte to a pipe or a file, and made safe for a terminal.
func (s *session) sayFile(f *syntax.File) {
	if !isTerminal(os.Stdout) {
		s.out.WriteString(f.String())
		return
	}
	for n := 1; n <= f.Len(); n++ {
		s.say("%s", f.Text(n))
	}
}

// progress returns a function that shows one status line on a terminal. "" clears it.
func progress() func(string) {
	if !isTerminal(os.Stderr) {
		return func(string) {}
	}
	return func(status string) {
		text := []rune(prose.Printable(status))
		if width, _, err := term.GetSize(int(os.Stderr.Fd())); err == nil && width > 1 {
			text = text[:min(len(text), width-1)]
		}
		fmt.Fprintf(os.Stderr, "\r\x1b[K%s", string(text))
	}
}

// sayTable writes rows in columns.
func (s *session) sayTable(rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], len([]rune(cell)))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			fmt.Fprintf(&line, "%-*s  ", widths[i], cell)
		}
		s.say("%s", strings.TrimRight(line.String(), " "))
	}
}

// few is how many of a kind a report lists without --all.
const few = 5
