package ue_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/replbook/replbook/ue"
	"github.com/replbook/replbook/ue/sim"
	"github.com/replbook/replbook/ue/trace"
)

func TestRetryingARefusedUpdateIsCheapAndEndsWhenItFits(t *testing.T) {
	const elements = 20_000
	for name, resize := range map[string]func(v *AVault, n int){
		"array": func(v *AVault, n int) { v.Rows = [][]int64{make([]int64, n)} },
		"fast array": func(v *AVault, n int) {
			v.Stash.Items = make([]FStashItem, n)
			v.Stash.MarkArrayDirty()
		},
	} {
		t.Run(name, func(t *testing.T) {
			var refusals []trace.BunchRefused
			config := sim.Config{Classes: ue.NewClasses(), Clients: 1, Trace: func(_ *sim.Machine, e trace.Event) {
				if refusal, ok := e.(trace.BunchRefused); ok {
					refusals = append(refusals, refusal)
				}
			}}
			require.NoError(t, ue.Register[AVault](config.Classes))
			s, err := sim.New(config)
			require.NoError(t, err)
			vault := ue.SpawnActor[AVault](s.Server.World)
			s.Run(4)

			resize(vault, elements)
			allocations := testing.AllocsPerRun(3, func() {
				vault.Gold++
				s.Step()
			})
			assert.Less(t, allocations, elements/20.0, "a retry names none of the elements")
			require.Len(t, refusals, 4)
			for _, refusal := range refusals {
				assert.InDelta(t, refusals[0].Bytes, refusal.Bytes, 5, "Gold apart, each is the same update")
				assert.NotEmpty(t, refusal.Bunch.Items)
				assert.Less(t, len(refusal.Bunch.Items), 5, "a listener may keep every refusal")
			}

			resize(vault, 3)
			s.Run(4)
			if name == "array" {
				assert.Equal(t, vault.Rows, sim.Copy(s, s.Clients[0], vault).Rows)
			} else {
				assert.Len(t, sim.Copy(s, s.Clients[0], vault).Stash.Items, 3)
			}
		})
	}
}

// Past a few entries, a client finds items and references through maps, which must follow every change.
func TestALongFastArrayOfReferencesFollowsRandomEdits(t *testing.T) {
	h, random := newHeist(t, false), rand.New(rand.NewPCG(1, 2))
	spawn := func() *ue.AActor { return &ue.SpawnActor[AVault](h.Server.World).AActor }
	finders, stash := []*ue.AActor{nil, spawn(), spawn()}, &h.vault.Stash
	for range 20 {
		finders = append(finders, spawn()) // it arrives after the items that name it
		for range 60 {
			finder := finders[random.IntN(len(finders))]
			switch at := random.IntN(len(stash.Items) + 1); {
			case at == len(stash.Items) || random.IntN(3) == 0:
				stash.Items = append(stash.Items, FStashItem{Finder: finder})
				stash.MarkArrayDirty()
			case random.IntN(4) == 0:
				stash.Items = slices.Delete(stash.Items, at, at+1)
				stash.MarkArrayDirty()
			default:
				stash.Items[at].Finder = finder
				stash.MarkItemDirty(&stash.Items[at].FFastArraySerializerItem)
			}
		}
		h.Run(4)
		want, got := map[int32]uint32{}, map[int32]uint32{}
		noteFinders(want, stash.Items)
		theirs := sim.Copy(h.Sim, h.Clients[0], h.vault).Stash.Items
		noteFinders(got, theirs)
		require.Equal(t, want, got)
		require.Len(t, theirs, len(stash.Items))
	}
}

func noteFinders(guids map[int32]uint32, items []FStashItem) {
	for _, item := range items {
		guids[item.ReplicationID] = 0
		if item.Finder != nil {
			guids[item.ReplicationID] = item.Finder.LastNetGUID
		}
	}
}

func TestTheEngineRunsOnTheCmdsThatItShows(t *testing.T) {
	h := newHeist(t, false)
	mgr := h.server.Driver.GetReplicationChangeListMgr(&h.vault.UObject)
	cmds := mgr.RepLayout.Cmds
	at := slices.IndexFunc(cmds, func(cmd *ue.FRepLayoutCmd) bool { return cmd.Name == "Gold" })
	renamed := *cmds[at]
	renamed.Name = "Silver"
	cmds[at] = &renamed
	h.vault.Gold++
	assert.Equal(t, []string{"Silver"}, mgr.RepLayout.Paths(mgr.RepLayout.CompareProperties(h.server.Driver, mgr)))
}
