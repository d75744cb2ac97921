package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/chip"
	"github.com/tilewright/tilewright/diag"
)

// report writes an error, for people or as JSON.
func (s *session) report(err error) {
	faults, isList := errors.AsType[diag.List](err)
	_, isUsage := errors.AsType[usageError](err)
	switch {
	case err == nil:
	case isList:
		s.reportAll(faults)
	case s.json:
		s.writeJSON(jsonDiagnostic{Severity: diag.Error.String(), jsonNote: jsonNote{Message: err.Error()}})
	case isUsage:
		fmt.Fprintf(s.diagnostics, "tilewright: %v\nRun \"tilewright --help\" for usage.\n", err)
	default:
		fmt.Fprintln(s.diagnostics, "tilewright:", err)
	}
}

func (s *session) reportAll(faults diag.List) {
	if !s.json {
		if len(faults) > 0 {
			fmt.Fprintln(s.diagnostics, faults.Error())
		}
		return
	}
	for _, d := range faults {
		s.writeJSON(jsonDiagnostic{
			Severity: d.Severity.String(), Rule: d.Rule, jsonNote: noteAt(d.Pos, d.Message), Fix: d.Fix, Thread: d.Thread.String(),
			Cores:   lo.Map(d.Cores, func(c chip.Core, _ int) [2]int { return [2]int{c.X, c.Y} }),
			Related: lo.Map(d.Related, func(n diag.Note, _ int) jsonNote { return noteAt(n.Pos, n.Message) }),
		})
	}
}

func (s *session) writeJSON(d jsonDiagnostic) {
	encoder := json.NewEncoder(s.diagnostics)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(d) // there is nowhere left to report a failure
}

type jsonDiagnostic struct {
	Severity string    `json:"severity"`
	Rule     diag.Rule `json:"rule,omitempty"`
	jsonNote
	Fix     string     `json:"fix,omitempty"`
	Thread  string     `json:"thread,omitempty"`
	Cores   [][2]int   `json:"cores,omitempty"`
	Related []jsonNote `json:"related,omitempty"`
}

type jsonNote struct {
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Column  int    `json:"column,omitempty"`
	Message string `json:"message"`
}

func noteAt(pos diag.Pos, message string) jsonNote {
	place := pos.Place()
	return jsonNote{place.File, place.Line, place.Column, message}
}
