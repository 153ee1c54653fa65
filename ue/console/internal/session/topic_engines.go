package session

import (
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/internal/profile"
)

// helpEngines writes out the table that the engine takes its rules from.
func helpEngines() string {
	var out strings.Builder
	out.WriteString(`
´new engine=5.5´ follows Unreal 5's rules and defaults for gameplay. Its packets are 5.0's. A world with no
´engine=´ follows 4.21. Our profiles differ in nothing but what follows, and ´compare´ shows which of it matters to
your experiment.

`)
	fmt.Fprintf(&out, "| Rule | %s | Status |\n|---|%s---|\n",
		strings.Join(profile.Names[:], " | "), strings.Repeat("---|", len(profile.Names)))
	for _, row := range profile.Table {
		fmt.Fprintf(&out, "| %s | %s | %s |\n", row.What, strings.Join(row.Values[:], " | "), row.Status)
	}
	return out.String()
}
