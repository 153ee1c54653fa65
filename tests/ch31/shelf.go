// Package ch31 holds the tests of chapter 31, and the class of its exercise.
package ch31

import (
	"slices"

	"github.com/replbook/replbook/ue"
)

// AShelf is one of many in a shop. It is dormant, and both of its properties are push-based.
type AShelf struct {
	ue.AActor
	Prices  []int32 `ue:"Replicated"` // of its items
	Dearest int32   `ue:"Replicated"` // the highest of them, or 0
}

// Construct makes it replicate, and sleep.
func (s *AShelf) Construct() {
	s.AActor.Construct()
	s.BReplicates = true
	s.NetDormancy = ue.DORM_DormantAll
}

// GetLifetimeReplicatedProps promises to mark every write.
func (s *AShelf) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	s.AActor.GetLifetimeReplicatedProps(out)
	pushed := ue.FDoRepLifetimeParams{BIsPushBased: true}
	ue.DOREPLIFETIME_WITH_PARAMS(out, &s.Prices, pushed)
	ue.DOREPLIFETIME_WITH_PARAMS(out, &s.Dearest, pushed)
}

// Move takes the item at a valid index off this shelf, and puts it at the end of another.
func (s *AShelf) Move(index int, to *AShelf) {
	to.SetPrices(append(slices.Clone(to.Prices), s.Prices[index]))
	s.SetPrices(slices.Delete(slices.Clone(s.Prices), index, index+1))
}

// SetPrices replaces all the items.
func (s *AShelf) SetPrices(prices []int32) {
	if slices.Equal(prices, s.Prices) {
		return
	}
	s.FlushNetDormancy()
	s.Prices = prices
	ue.MARK_PROPERTY_DIRTY(s, &s.Prices)
	if dearest := highest(prices); dearest != s.Dearest {
		s.Dearest = dearest
		ue.MARK_PROPERTY_DIRTY(s, &s.Dearest)
	}
}

// highest returns the highest price, or 0 if there is none.
func highest(prices []int32) int32 { return slices.Max(append([]int32{0}, prices...)) }
