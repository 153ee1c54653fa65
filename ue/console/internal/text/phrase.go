package text

import (
	"fmt"
	"math"
	"strings"
)

// Seconds writes a duration: 67 ms, 1.5 s.
func Seconds(s float64) string {
	if s < 0.9995 {
		return fmt.Sprintf("%.0f ms", max(s, 0)*1000)
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", s), ".0") + " s"
}

// Centimetres writes a short distance.
func Centimetres(distance float32) string {
	return strings.TrimSuffix(fmt.Sprintf("%.1f", distance), ".0") + " cm"
}

// Rounded is Number for the nearest whole one.
func Rounded(f float64) string { return Number(int(math.Round(f))) }

// Priority writes an actor's priority, to three figures.
func Priority(p float64) string {
	if max(p, -p) >= 100 {
		return Rounded(p)
	}
	return fmt.Sprintf("%.3g", p)
}

// Some joins the first few of many phrases, and counts the rest.
func Some(phrases []string, most int) string {
	if len(phrases) <= most+1 {
		return strings.Join(phrases, ", ")
	}
	return fmt.Sprintf("%s and %s more", strings.Join(phrases[:most], ", "), Number(len(phrases)-most))
}

// ReplayTime writes a time in a recording, closely enough to tell its frames apart: 5.13 s, 30 s.
func ReplayTime(s float64) string { return fmt.Sprint(math.Round(s*100)/100, " s") }
