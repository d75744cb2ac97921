package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/device/metalium"
)

type doctorCmd struct{}

func (*doctorCmd) Run(ctx context.Context, s *session) error {
	findings, ready := metalium.Diagnose(ctx)
	for _, f := range findings {
		if s.json {
			if err := json.NewEncoder(s.stdout).Encode(f); err != nil {
				return err
			}
			continue
		}
		fmt.Fprintf(s.stdout, "%-7s %s: %s\n", lo.Ternary(f.Fix == "", "ok", "missing"), f.Subject, f.Detail)
		if f.Fix != "" {
			fmt.Fprintf(s.stdout, "        fix: %s\n", f.Fix)
		}
	}
	if !ready {
		return errors.New("programs cannot run on TT-Metalium here; the simulator needs none of this")
	}
	return nil
}
