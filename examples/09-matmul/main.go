// Lesson 9 profiles four ways to multiply matrices, and tunes the best.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/samber/lo"

	"github.com/tilewright/tilewright/dsl"
	"github.com/tilewright/tilewright/examples/gallery"
	"github.com/tilewright/tilewright/profile"
)

func main() {
	ctx, chip := context.Background(), dsl.Wormhole
	shape, blocks := gallery.Shape{M: 1024, K: 1024, N: 1024}, gallery.Blocks{Rows: 4, Inner: 2, Cols: 4}
	estimate := func(name string, p *dsl.Program) *profile.Report {
		report := lo.Must(profile.Estimate(ctx, lo.Must(p.Build())))
		fmt.Printf("%-10s %9d cycles, %3d MiB read\n", name, report.Cycles, report.DRAMBytesRead>>20)
		fmt.Printf("    %s\n", report.Launches[0].Limit.Why)
		return report
	}
	estimate("one core", gallery.MatmulSingleCore(chip, shape))
	estimate("all cores", gallery.MatmulMultiCore(chip, shape))
	estimate("blocked", gallery.MatmulBlocked(chip, shape, blocks))
	report := estimate("multicast", gallery.MatmulMulticast(chip, shape, blocks))

	page := lo.Must(os.CreateTemp("", "matmul-*.html"))
	lo.Must0(report.WriteHTML(page))
	lo.Must0(page.Close())
	fmt.Fprintln(os.Stderr, "open", page.Name())

	space := profile.Space{"side": {2, 4, 8}, "inner": {1, 2, 32}}
	ranked, dropped := lo.Must2(profile.Tune(ctx, space, func(c profile.Choice) *dsl.Program {
		return gallery.MatmulMulticast(chip, shape, gallery.Blocks{Rows: c["side"], Inner: c["inner"], Cols: c["side"]})
	}))
	fmt.Printf("\ntuned: %v takes %d cycles; %d other choices built, and %d did not\n", ranked[0].Choice, ranked[0].Cycles, len(ranked)-1, len(dropped))
}
