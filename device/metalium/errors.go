package metalium

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/samber/lo"
)

// Error is a failure of the child process.
type Error struct {
	Step   string // what it was doing
	Err    error  // how it ended
	Output string // all that it printed during that step
}

func newError(step string, err error, output string) *Error {
	return &Error{Step: step, Err: err, Output: output}
}

const (
	maxCauseLines = 8
	maxLineLength = 400
)

// causeLines find what names a cause, best first: a compiler's own message, then any complaint.
var causeLines = []string{`:\d+: (fatal )?error: `, `(?i)\berror\b|undefined|overflow|too large|TT_THROW|TT_FATAL|ttsim`}

// Error quotes the lines of the output that name the cause, or else its last.
func (e *Error) Error() string {
	lines := lo.Compact(strings.Split(e.Output, "\n"))
	var causes []string
	for i := 0; i < len(causeLines) && len(causes) == 0; i++ {
		pattern := regexp.MustCompile(causeLines[i])
		causes = lo.Uniq(lo.Filter(lines, func(line string, _ int) bool { return pattern.MatchString(line) }))
	}
	if len(causes) == 0 {
		causes = lines[max(len(lines)-maxCauseLines, 0):]
	}
	text := fmt.Sprintf("metalium: %s: %v", e.Step, e.Err)
	for _, line := range causes[:min(len(causes), maxCauseLines)] {
		text += "\n  " + lo.Ellipsis(line, maxLineLength)
	}
	return text
}

func (e *Error) Unwrap() error { return e.Err }
