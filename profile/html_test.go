package profile_test

import (
	"bytes"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/internal/testenv"
)

const hostileName = `</title><img src=x onerror="document.body.remove()"> & 名前`

func pageOf(t *testing.T) []byte {
	var page bytes.Buffer
	require.NoError(t, estimate(t, reading(hostileName, dsl.Grid(2, 2), 8, 4)).WriteHTML(&page))
	return page.Bytes()
}

func TestPageIsSelfContained(t *testing.T) {
	page := string(pageOf(t))
	assert.NotContains(t, page, "<img")
	assert.NotRegexp(t, `(src|href)="|https?:`, page)
	assert.Contains(t, page, "noc.ReadBarrier()")
	assert.Contains(t, page, "ttkernel.noc_async_read_barrier(")
}

// clicks uses the page as a person would, and leaves what they would see in an element of its own.
const clicks = `<script>
[...document.querySelectorAll("#source .line")].find(line => line.textContent.includes("ReadBarrier")).click();
[...document.querySelectorAll("button")].find(button => button.textContent === "L1 in use").click();
const seen = [...document.querySelectorAll("h1, .chosen, .grid td")].filter(element => element.checkVisibility());
document.body.appendChild(document.createElement("output")).textContent = seen.map(element => element.textContent.trim()).filter(Boolean).join("\n");
</script>`

func TestPageInABrowser(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.html")
	require.NoError(t, os.WriteFile(path, append(pageOf(t), clicks...), 0o644))
	browser := exec.CommandContext(t.Context(), testenv.Need(t, "CHROMIUM"),
		"--headless", "--no-sandbox", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir="+t.TempDir(), "--dump-dom", "file://"+path)
	dom, err := browser.Output()
	require.NoError(t, err)
	seen := regexp.MustCompile(`(?s)<output>(.*)</output>`).FindSubmatch(dom)
	require.NotNil(t, seen)
	assert.Regexp(t, `^`+regexp.QuoteMeta(hostileName)+`\n(8 KiB\n){4}.*noc.ReadBarrier\(\)\n.*ttkernel.noc_async_read_barrier.*\n.* noc_async_read_barrier\(\);$`,
		html.UnescapeString(string(seen[1])))
}
