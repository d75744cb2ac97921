package machine

// monitors tells each in turn.
type monitors []Monitor

func join(all []Monitor) Monitor {
	switch len(all) {
	case 0:
		return Unmonitored{}
	case 1:
		return all[0]
	}
	return monitors(all)
}

func (all monitors) each(tell func(Monitor)) {
	for _, m := range all {
		tell(m)
	}
}

func (all monitors) Launch(l *Launch, threads []*Thread) {
	all.each(func(m Monitor) { m.Launch(l, threads) })
}

func (all monitors) CB(t *Thread, action CBAction, cb *CB, pages int) {
	all.each(func(m Monitor) { m.CB(t, action, cb, pages) })
}

func (all monitors) DST(t *Thread, action DSTAction) { all.each(func(m Monitor) { m.DST(t, action) }) }

func (all monitors) Slot(t *Thread, slot int, use SlotUse) {
	all.each(func(m Monitor) { m.Slot(t, slot, use) })
}

func (all monitors) Compute(t *Thread, tiles int, fed bool) {
	all.each(func(m Monitor) { m.Compute(t, tiles, fed) })
}

func (all monitors) Access(t *Thread, span Span, write bool) {
	all.each(func(m Monitor) { m.Access(t, span, write) })
}

func (all monitors) Issue(tr *Transfer) { all.each(func(m Monitor) { m.Issue(tr) }) }
func (all monitors) Land(tr *Transfer)  { all.each(func(m Monitor) { m.Land(tr) }) }

func (all monitors) Barrier(t *Thread, b Barrier) { all.each(func(m Monitor) { m.Barrier(t, b) }) }

func (all monitors) SemaphoreSet(t *Thread, semaphore Span, value uint32) {
	all.each(func(m Monitor) { m.SemaphoreSet(t, semaphore, value) })
}

func (all monitors) SemaphoreWait(t *Thread, semaphore Span, value uint32, atLeast bool) {
	all.each(func(m Monitor) { m.SemaphoreWait(t, semaphore, value, atLeast) })
}

func (all monitors) Exit(t *Thread)  { all.each(func(m Monitor) { m.Exit(t) }) }
func (all monitors) Stall(t *Thread) { all.each(func(m Monitor) { m.Stall(t) }) }
func (all monitors) Rest(l *Launch)  { all.each(func(m Monitor) { m.Rest(l) }) }
