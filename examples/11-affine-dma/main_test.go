package main

import (
	"testing"

	"github.com/tilewright/tilewright/internal/testenv"
)

func TestOutput(t *testing.T) { testenv.PrintsAsREADME(t, main) }
