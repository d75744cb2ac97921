package gen

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestGeneratedFilesAreFresh(t *testing.T) {
	for path, generate := range map[string]func() ([]byte, error){
		"builder/ttkernel_gen.go": Constructors,
	} {
		want, err := generate()
		require.NoError(t, err)
		got, err := os.ReadFile("../../" + path)
		require.NoError(t, err)
		require.True(t, string(want) == string(got), "%s is stale: run go generate ./...", path)
	}
}
