package gallery

// ceilDiv rounds up. A divisor under 1 is left for Build to refuse, as a CB of no pages.
func ceilDiv(n, divisor int) int { return (n + divisor - 1) / max(divisor, 1) }

func tilesFor(elements int) int { return ceilDiv(elements, 32) }
