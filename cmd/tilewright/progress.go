package main

import (
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const (
	progressDelay = time.Second
	redrawEvery   = 100 * time.Millisecond
	progressSteps = 1000
)

// progress draws a bar while a run lasts, or a spinner while its length is unknown.
type progress struct {
	steps   atomic.Int64 // of progressSteps; -1 if unknown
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
	p.steps.Store(-1)
	p.drawing.Go(func() {
		if delay > 0 && !p.wait(delay) {
			return
		}
		p.draw(progressbar.NewOptions(-1, progressbar.OptionSetWriter(s.stderr), progressbar.OptionSetDescription(strconv.Quote(name)),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionSetPredictTime(true)))
	})
	return p
}

// draw ignores the bar's errors: a run does not fail for want of one.
func (p *progress) draw(bar *progressbar.ProgressBar) {
	for running := true; running; {
		running = p.wait(redrawEvery)
		if steps := p.steps.Load(); steps < 0 {
			_ = bar.Add(1)
		} else {
			bar.ChangeMax(progressSteps)
			_ = bar.Set64(steps)
		}
	}
	_ = bar.Clear()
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
		p.steps.Store(int64(float64(done) / float64(total) * progressSteps))
	}
}

func (p *progress) stop() {
	close(p.stopped)
	p.drawing.Wait()
}
