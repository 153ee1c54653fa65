// Package ch16 holds the tests of chapter 16, and the classes of its exercises.
package ch16

import "github.com/replbook/replbook/ue"

// APurse has two push-based properties.
type APurse struct {
	ue.AActor
	Gold     int32   `ue:"Replicated"`
	Receipts []int32 `ue:"Replicated"`
}

// Construct makes it replicate.
func (p *APurse) Construct() {
	p.AActor.Construct()
	p.BReplicates = true
}

// GetLifetimeReplicatedProps promises to mark every write.
func (p *APurse) GetLifetimeReplicatedProps(out *ue.LifetimeProps) {
	p.AActor.GetLifetimeReplicatedProps(out)
	pushed := ue.FDoRepLifetimeParams{BIsPushBased: true}
	ue.DOREPLIFETIME_WITH_PARAMS(out, &p.Gold, pushed)
	ue.DOREPLIFETIME_WITH_PARAMS(out, &p.Receipts, pushed)
}

// Spend pays a price, if the purse can, and keeps a receipt.
func (p *APurse) Spend(price int32) {
	if price > p.Gold {
		return
	}
	p.Gold -= price
	ue.MARK_PROPERTY_DIRTY(p, &p.Gold)
	p.Receipts = append(p.Receipts, price)
	ue.MARK_PROPERTY_DIRTY(p, &p.Receipts)
}
