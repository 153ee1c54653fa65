package ch01

import "testing"

func TestClamp(t *testing.T) {
	if Clamp(-1) != 0 || Clamp(101) != 100 {
		t.Error("health must stay between 0 and 100")
	}
}

func TestShout(t *testing.T) {
	if Shout("ab") != "AB" {
		t.Error("every letter must be a capital")
	}
}

// No exercise names this test.
func TestFractionsSurvive(t *testing.T) {
	if Clamp(0.5) != 0.5 {
		t.Error("health that is in range stays as it is")
	}
}
