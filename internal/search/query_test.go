package search_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/replbook/replbook/internal/search"
)

var sample = []search.Document{
	{Title: "OnRep is skipped", Body: "The host plays in the server's world.", Rank: 100},
	{Title: "A null argument", Body: "It hasn't arrived.", Rank: 100},
	{Title: "FNetGUIDCache.SupportsObject", Names: []string{"FNetGUIDCache.SupportsObject"}, Rank: 40},
	{Title: "Exports", Names: []string{"FNetGUIDCache.SupportsObject"}, Body: "A path is sent once.", Rank: 100},
	{Title: "Dormancy", Body: "AGameModeBase never replicates. Reliable RPCs wait.", Rank: 100},
	{Title: "Lost packets", Body: "The game mode hears nothing of it.", Rank: 100},
}

func TestSearch(t *testing.T) {
	index := search.Build(sample)
	for query, want := range map[string]string{
		"skipping":                      "OnRep is skipped",
		"why is my RepNotify skipped?":  "OnRep is skipped",
		"rep notify":                    "OnRep is skipped",
		`"listen server"`:               "OnRep is skipped",
		"nullptr param":                 "A null argument",
		"guid cache":                    "FNetGUIDCache.SupportsObject",
		"FNetGUIDCache::SupportsObject": "Exports|FNetGUIDCache.SupportsObject",
		"supportsobject":                "Exports|FNetGUIDCache.SupportsObject",
		"FNetGUIDCac":                   "FNetGUIDCache.SupportsObject",
		"gamemodebase":                  "Dormancy",
		"Game_Mode":                     "Dormancy|Lost packets",
		"rpc":                           "Dormancy",
		"dorma":                         "Dormancy",
		"dormency":                      "Dormancy",
		"pakcets":                       "Lost packets",
		"":                              "",
		"how do I":                      "",
		"?! ___ 雪":                      "",
		"bake lightmaps for the host":   "",

		"[2024.01.02-10.00.00:000][12]LogTemp: Warning: BP_Crate_C_1 has a null argument": "A null argument",
		strings.Repeat("the ", 100) + "dormancy":                                          "",
	} {
		var titles []string
		for _, hit := range index.Search(query) {
			titles = append(titles, sample[hit.Document].Title)
		}
		assert.Equal(t, want, strings.Join(titles, "|"), query)
	}
}

func TestBeyondDoubt(t *testing.T) {
	index, _ := clinic(t)
	for query, want := range map[string]bool{
		"push model":     true, // one title has it
		"rubber-banding": true,
		"null":           false,
		"rpc not called": false,
		"teapot":         false,

		"LogNet: Warning: UNetDriver::ProcessRemoteFunction: No owning connection for actor BP_Lift_C_2. " +
			"Function ServerUp will not be processed.": true,
		"Attempted to send bunch exceeding max allowed size": false, // two entries have it
	} {
		assert.Equal(t, want, index.BeyondDoubt(query, index.Search(query)), query)
	}
}
