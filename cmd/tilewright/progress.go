package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

const (
	progressDelay = time.Second
	redrawEvery   = 100 * time.Millisecond
	barWidth      = 40
	lineWidth     = 78
)

// progress draws a bar while a run lasts, or only the time while its length is unknown.
type progress struct {
	percent atomic.Int64 // -1 if unknown
	stopped chan struct{}
	drawing sync.WaitGroup
}

// startProgress gives nil if there is to be no bar.
func startProgress(s *session, when, name string) *progress {
	var delay time.Duration
	switch file, isFile := s.stderr.(*os.File); {
	case when == "auto" && isFile && term.IsTerminal(int(file.Fd())) && !s.json:
		delay = progressDelay
	case when != "always":
		return nil
	}
	p := &progress{stopped: make(chan struct{})}
	p.percent.Store(-1)
	p.drawing.Go(func() {
		if start := time.Now(); delay == 0 || p.wait(delay) {
			p.draw(s.stderr, name, start)
		}
	})
	return p
}

// draw rewrites one line until the run ends, and then clears it.
func (p *progress) draw(w io.Writer, name string, start time.Time) {
	for running := true; running; {
		running = p.wait(redrawEvery)
		line := fmt.Sprintf("%v %.16q", time.Since(start).Round(time.Second), name)
		if percent := int(p.percent.Load()); percent >= 0 {
			line = fmt.Sprintf("[%-*s] %3d%% %s", barWidth, strings.Repeat("=", percent*barWidth/100), percent, line)
		}
		fmt.Fprintf(w, "\r%-*s", lineWidth, line)
	}
	fmt.Fprintf(w, "\r%*s\r", lineWidth, "")
}

// wait reports whether the run still lasts.
func (p *progress) wait(d time.Duration) bool {
	select {
	case <-p.stopped:
		return false
	case <-time.After(d):
		return true
	}
}

func (p *progress) report(done, total int64) {
	if total > 0 {
		p.percent.Store(min(int64(100*float64(done)/float64(total)), 100))
	}
}

func (p *progress) stop() {
	close(p.stopped)
	p.drawing.Wait()
}
