package testenv

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var outputBlock = regexp.MustCompile("(?s)(<!-- output -->\n```\\w*\n)(.*?)```")

// PrintsAsREADME runs an example's main. What it prints, less the path of its folder, must be the block
// after <!-- output --> in its README. With TILEWRIGHT_UPDATE set, it rewrites that block instead.
func PrintsAsREADME(t *testing.T, main func()) {
	t.Helper()
	folder, err := os.Getwd()
	require.NoError(t, err)
	page := filepath.Join(folder, "README.md")
	readme, err := os.ReadFile(page)
	require.NoError(t, err)
	block := outputBlock.FindSubmatchIndex(readme)
	require.NotNil(t, block, "the README has no <!-- output --> block")

	printed := strings.ReplaceAll(captured(t, main), filepath.ToSlash(folder)+"/", "")
	if os.Getenv("TILEWRIGHT_UPDATE") != "" {
		require.NoError(t, os.WriteFile(page, []byte(string(readme[:block[4]])+printed+string(readme[block[5]:])), 0o644))
		return
	}
	assert.Equal(t, string(readme[block[4]:block[5]]), printed)
}

// captured runs main in an empty folder, and gives what it prints.
func captured(t *testing.T, main func()) string {
	t.Chdir(t.TempDir())
	t.Setenv("TMPDIR", t.TempDir())
	file, err := os.Create(filepath.Join(t.TempDir(), "stdout"))
	require.NoError(t, err)
	stdout := os.Stdout
	os.Stdout = file
	defer func() { os.Stdout = stdout }()
	main()
	require.NoError(t, file.Close())
	printed, err := os.ReadFile(file.Name())
	require.NoError(t, err)
	return string(printed)
}
