package iris

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

// expectSends has the same objects wait in each frame, on a link with room for so many, and compares what is sent.
func (st *stage) expectSends(t *testing.T, waiting []objectIndex, room int, want string) {
	t.Helper()
	var frames []string
	for range strings.Count(want, " ") + 1 {
		st.update()
		list := st.prioritize(1, waiting)
		fits, sent := min(room, len(list)), ""
		for _, claim := range list[:fits] {
			sent += fmt.Sprint(claim.index)
		}
		st.carryOver(1, list[fits:])
		frames = append(frames, "["+sent+"]")
	}
	if got := strings.Join(frames, " "); got != want {
		t.Errorf("sent %s\nwant %s", got, want)
	}
}

func stageWithPriorities(t *testing.T, priorities ...float32) (*stage, []objectIndex) {
	st := newStage(t)
	st.connect(1, 0)
	var all []objectIndex
	for n, priority := range priorities {
		i := objectIndex(n + 1)
		st.add(i, st.actorAt(0))
		st.setStaticPriority(i, priority)
		all = append(all, i)
	}
	return st, all
}

func TestPriorityAccumulatesToOneAfterAFirstSendAtOnce(t *testing.T) {
	st, all := stageWithPriorities(t, 0.25, 1, 0, float32(math.NaN()))
	st.expectSends(t, all, 9, "[1234] [2] [2] [2] [12] [2] [2] [2] [12]")
}

func TestWhatDoesNotFitKeepsItsPriority(t *testing.T) {
	st, all := stageWithPriorities(t, 1, 2.5)
	st.expectSends(t, all, 1, "[2] [2] [1] [2] [2] [1]")
}

func TestTheViewTargetGoesFirst(t *testing.T) {
	st, all := stageWithPriorities(t, 1000)
	st.add(2, st.connections[1].connection.OwningActor)
	st.expectSends(t, append(all, 2), 9, "[21] [21]")
}

func TestDependentsGoWithTheirParent(t *testing.T) {
	st, all := stageWithPriorities(t, 0.5, 0, 0, 0)
	for hint := range EDependentObjectSchedulingHint(3) {
		st.addDependent(1, 2+objectIndex(hint), hint)
	}
	if st.addDependent(3, 1, 0) {
		t.Error("a cycle was accepted")
	}
	st.expectSends(t, all, 9, "[3412] [] [3124] [] [3124]")
}

func TestTheSphereMeetsItsEndPoints(t *testing.T) {
	for distance, want := range map[float32]float32{0: 1, 1000: 1, 3000: 0.6, 5000: 0.2, 5001: 0.1} {
		if got := NewSphereNetObjectPrioritizer().priorityAt(distance); math.Abs(float64(got-want)) > 1e-6 {
			t.Errorf("the priority at %v is %v, want %v", distance, got, want)
		}
	}
}

func (st *stage) prioritizeWith(prioritizer UNetObjectPrioritizer, objects []objectIndex) {
	st.prioritizers.add("Test", prioritizer)
	prioritizer.AddConnection(1)
	for _, i := range objects {
		st.setPrioritizer(i, FNetObjectPrioritizerHandle(st.prioritizers.find("Test")))
	}
}

func TestOnlyTheOwnerGetsTheBoost(t *testing.T) {
	st, all := stageWithPriorities(t, 1, 1)
	st.connections[1].connection.OwningActor.Location.X = 5000
	st.prioritizeWith(NewSphereWithOwnerBoostNetObjectPrioritizer(), all)
	st.setOwner(2, 1)
	st.expectSends(t, all, 9, "[21] [2] [2] [2] [2] [21]")
}

func TestTheCountLimiterTakesTurns(t *testing.T) {
	for mode, want := range map[ENetObjectCountLimiterMode]string{
		ENetObjectCountLimiterMode_RoundRobin: "[3612] [6] [126] [36] [6]",
		ENetObjectCountLimiterMode_Fill:       "[1263] [136] [126] [136] [126]",
	} {
		st, all := stageWithPriorities(t, 1, 1, 1, 1, 1, 1)
		st.prioritizeWith(NewNetObjectCountLimiter(mode), all)
		st.setOwner(6, 1)
		st.expectSends(t, []objectIndex{1, 2, 3, 6}, 9, want)
	}
}
