package tilewright_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	quotedBlock = regexp.MustCompile("(?s)<!-- from: (\\S+) -->\\s*```\\w*\n(.*?)```")
	goBlock     = regexp.MustCompile("(?m)^(.*)\n+```go$")
	anyBlock    = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	localLink   = regexp.MustCompile(`\]\(([^):#]+)[)#]`)
)

func eachPage(t *testing.T, check func(t *testing.T, path, text string)) {
	require.NoError(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".md" {
			t.Run(path, func(t *testing.T) { check(t, path, read(t, path)) })
		}
		return err
	}))
}

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// linesOf leaves out blank lines, and evens out the spaces that gofmt uses to indent and align.
func linesOf(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines
}

// A block after <!-- from: path --> is that file's lines, in order. A line "// ..." stands for any number of them.
func TestDocsQuoteRealCode(t *testing.T) {
	eachPage(t, func(t *testing.T, _, text string) {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			assert.Contains(t, block[1], "<!-- from:", "a block of Go does not say where it is from")
		}
		for _, block := range quotedBlock.FindAllStringSubmatch(text, -1) {
			rest := "\n" + strings.Join(linesOf(read(t, block[1])), "\n") + "\n"
			for quoted := linesOf(block[2]); len(quoted) > 0; {
				end := slices.Index(append(quoted, "// ..."), "// ...")
				if run := strings.Join(quoted[:end], "\n"); run != "" {
					_, after, found := strings.Cut(rest, "\n"+run+"\n")
					require.True(t, found, "%s does not have these lines:\n%s", block[1], run)
					rest = "\n" + after
				}
				quoted = quoted[min(end+1, len(quoted)):]
			}
		}
	})
}

func TestDocsLinksLeadSomewhere(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		for _, link := range localLink.FindAllStringSubmatch(anyBlock.ReplaceAllString(text, ""), -1) {
			_, err := os.Stat(filepath.Join(filepath.Dir(path), link[1]))
			assert.NoError(t, err)
		}
	})
}
