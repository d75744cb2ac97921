package kerneltest

import (
	"math/rand/v2"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/tilewright/tilewright/device/metalium"
	"github.com/tilewright/tilewright/dsl/kerneltest/fuzz"
	"github.com/tilewright/tilewright/dsl/kerneltest/gen"
)

// Cases is a rapid generator of valid programs. Rapid shrinks them, since it makes each of their choices.
func Cases(config gen.Config) *rapid.Generator[*gen.Case] {
	return rapid.Custom(func(t *rapid.T) *gen.Case {
		c, err := config.From(rapidSource{t})
		if err != nil {
			t.Fatal(err)
		}
		return c
	})
}

type rapidSource struct{ t *rapid.T }

func (s rapidSource) IntN(n int) int { return rapid.IntRange(0, n-1).Draw(s.t, "choice") }

// Fuzz makes a fuzz test of a function of valid programs. Each of the engine's bytes makes one choice, so that
// go test -fuzz steers the program by coverage. Without -fuzz, the function gets a few programs from a fixed seed.
func Fuzz(f *testing.F, config gen.Config, test func(t *testing.T, c *gen.Case)) {
	f.Helper()
	if err := config.Check(); err != nil {
		f.Fatal(err)
	}
	random := rand.NewChaCha8([32]byte{})
	for range 2 * len(gen.Families()) {
		choices := make([]byte, 200)
		_, _ = random.Read(choices) // it never fails
		f.Add(choices)
	}
	f.Fuzz(func(t *testing.T, choices []byte) {
		c, err := config.From(&byteSource{choices})
		if err != nil {
			t.Fatal(err)
		}
		t.Log("recipe:", c.Recipe)
		test(t, c)
	})
}

// byteSource makes the simplest choices once its bytes run out.
type byteSource struct{ left []byte }

func (s *byteSource) IntN(n int) (choice int) {
	for span := 1; span < n && len(s.left) > 0; span <<= 8 {
		choice, s.left = choice<<8|int(s.left[0]), s.left[1:]
	}
	return choice % n
}

// Replay makes the program of a recipe, and fails the test unless it passes all the judge's checks. It skips
// the test if that needs Metalium and there is none. A judge's TTMLIROpt may name environment variables.
// The tests that tilewright fuzz writes for its findings call this.
func Replay(t testing.TB, recipe string, judge fuzz.Judge) {
	t.Helper()
	c, err := gen.Replay(recipe)
	if err != nil {
		t.Fatal(err)
	}
	if judge.Metalium && !metalium.CanRun(c.Chip) {
		t.Skipf("there is no Metalium with a card or ttsim for %v", c.Chip)
	}
	if path := judge.TTMLIROpt; path != "" {
		if judge.TTMLIROpt = os.ExpandEnv(path); judge.TTMLIROpt == "" {
			t.Skipf("%s is not set", path)
		}
	}
	report, err := judge.Try(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	for _, finding := range report.Findings {
		t.Errorf("%s: %s", finding.Kind, finding.Detail)
	}
}
