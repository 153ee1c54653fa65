package decode

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/replbook/replbook/ue/core"
	"github.com/replbook/replbook/ue/wire"
)

// A report prints datagrams as they come, and counts what its verdict needs.
type report struct {
	out     io.Writer
	profile wire.Profile
	port    uint16 // the server's

	shown   int                  // datagrams, the cut ones included
	cut     int                  // those of which only the start is there
	fit     map[wire.Profile]int // how many decode in each profile
	failure error                // why the last one that failed did
	skipped map[string][]int     // the frames that hold no datagram, by the reason
}

func (r *report) add(f frame) {
	if f.skip != "" {
		r.skipped[f.skip] = append(r.skipped[f.skip], f.number)
		return
	}
	if r.shown > 0 {
		fmt.Fprintln(r.out)
	}
	r.shown++
	fmt.Fprintln(r.out, r.heading(f))
	if f.cut {
		r.cut++
		r.fail(errors.New("only the start of this datagram was kept"))
		return
	}
	for _, profile := range profiles {
		labels, err := r.dissect(f, profile)
		if profile == r.profile {
			fmt.Fprint(r.out, labels.Tree(f.payload))
		}
		if err == nil {
			r.fit[profile]++
		} else if profile == r.profile {
			r.fail(err)
		}
	}
}

func (r *report) heading(f frame) string {
	size := fmt.Sprintf("%d bytes", len(f.payload))
	if f.from.IsValid() {
		size = fmt.Sprintf("%s → %s, %s", f.from, f.to, size)
	}
	if f.place == "" {
		return fmt.Sprintf("%s, engine %s", size, r.profile)
	}
	return f.place + ", " + size
}

func (r *report) dissect(f frame, profile wire.Profile) (*core.Labels, error) {
	if fromServer := f.from.Port() == r.port; f.from.IsValid() && (fromServer || f.to.Port() == r.port) {
		return wire.Dissect(f.payload, profile, fromServer)
	}
	return dissectEitherWay(f.payload, profile)
}

func (r *report) fail(err error) {
	r.failure = err
	fmt.Fprintln(r.out, "not decoded:", err)
}

// verdict says what was skipped, and returns what went wrong.
func (r *report) verdict() error {
	if r.shown == 0 {
		return errors.New(strings.Join(append([]string{"there is no UDP datagram to decode"}, r.skips()...), "\n"))
	}
	delete(r.skipped, notUDP) // a capture is full of other traffic
	for _, skip := range r.skips() {
		fmt.Fprintf(r.out, "\n%s\n", skip)
	}
	failed := r.shown - r.fit[r.profile]
	switch {
	case failed == 0:
		return nil
	case r.shown == 1:
		return fmt.Errorf("the datagram %w: %w%s", ErrUndecodable, r.failure, r.advice())
	}
	return fmt.Errorf("%d of %d datagrams %w%s", failed, r.shown, ErrUndecodable, r.advice())
}

func (r *report) skips() (lines []string) {
	for _, reason := range slices.Sorted(maps.Keys(r.skipped)) {
		frames := r.skipped[reason]
		if len(frames) == 1 {
			lines = append(lines, fmt.Sprintf("Frame %d was skipped: it is %s.", frames[0], reason))
		} else {
			lines = append(lines, fmt.Sprintf("%d frames were skipped, from frame %d on: they are %s.",
				len(frames), frames[0], reason))
		}
	}
	return lines
}

const otherCauses = `It may be:
  Unreal 5.1 or later, or another version whose packets differ from 4.21's and 5.0's
  a magic header, which a game can put before every packet
  encryption or compression, which leave only the handshake and perhaps the first packets readable
  traffic that is not Unreal's`

// advice names a cause only where the counts bear it out. A few datagrams decode by chance in any profile.
func (r *report) advice() (advice string) {
	if r.cut > 0 {
		advice = fmt.Sprintf("\nIn %d, the end is missing: copy all of it, or capture with no snapshot length.", r.cut)
	}
	whole, fit := r.shown-r.cut, r.fit[r.profile]
	for _, other := range profiles {
		switch n := r.fit[other]; {
		case n > fit && r.shown == 1:
			return fmt.Sprintf(" (it does decode with -engine %s)", other)
		case n > fit && 2*n > whole:
			return advice + fmt.Sprintf("\nWith -engine %s, %d of the %d decode.", other, n, r.shown)
		}
	}
	if fit < whole && 2*fit <= whole {
		advice += "\nThe other -engine does not fit either. " + otherCauses
	}
	return advice
}
