package audit

import (
	"fmt"
	"strings"

	"github.com/replbook/replbook/ue/console/internal/text"
	"github.com/replbook/replbook/ue/console/output"
)

var routes = map[string]string{
	"Server": "the server, from the owner", "Client": "the owner", "NetMulticast": "all that have it",
	"Remote": "the other end",
}

// Blocks returns the report for a reader. The mistakes come last, where a terminal leaves them in sight.
func (r *Report) Blocks() (blocks text.Blocks) {
	properties, rpcs := 0, 0
	for _, c := range r.Classes {
		blocks = append(append(blocks, c.blocks()...), text.Remark())
		properties, rpcs = properties+len(c.Properties), rpcs+len(c.RPCs)
	}
	for _, note := range r.Notes {
		blocks = append(blocks, note.block(text.Dim("note: ")))
	}
	for _, finding := range r.Findings {
		blocks = append(blocks, finding.block(nil))
	}
	if len(r.Notes)+len(r.Findings) > 0 {
		blocks = append(blocks, text.Remark())
	}
	verdict := text.Plain("No mistake found.")
	if len(r.Findings) > 0 {
		verdict = text.Alert(text.Count(len(r.Findings), "mistake") + ".")
	}
	counted := text.Number(properties) + " replicated properties"
	if properties == 1 {
		counted = "1 replicated property"
	}
	totals := fmt.Sprintf("%s and %s in %s. ", counted, text.Count(rpcs, "RPC"), text.Count(r.Files, "file"))
	if r.Iris {
		totals = strings.TrimSuffix(totals, ". ") + ", under Iris. "
	}
	return append(blocks, text.Paragraph(text.Plain(totals), verdict))
}

// block keeps a finding on one line, as editors expect of a compiler.
func (f Finding) block(label output.Text) output.Block {
	parts := []output.Text{
		text.Bold(fmt.Sprintf("%s:%d:", f.File, f.Line)), text.Plain(" "), label, text.Plain(f.Message),
	}
	if f.Clinic != 0 {
		parts = append(parts, text.Plain(" See "), text.Command(fmt.Sprint("clinic ", f.Clinic)), text.Plain("."))
	}
	return text.Remark(parts...)
}

func (c Class) blocks() text.Blocks {
	blocks := text.Blocks{
		text.Remark(text.Bold(c.Name), text.Plain(" : "+c.Parent), text.Dim(fmt.Sprintf("   %s:%d", c.File, c.Line))),
		text.Indent(2, text.Say("%s", c.Summary)),
	}
	var t text.Table
	for _, p := range c.Properties {
		t.Row(p.Name, p.Type, "to "+p.To, p.remarks())
	}
	for _, rpc := range c.RPCs {
		manner := map[bool]string{true: "reliable", false: "unreliable"}[rpc.Reliable]
		if rpc.Validated {
			manner += ", validated"
		}
		t.Row(rpc.Name+"()", rpc.Kind, "to "+routes[rpc.Kind], manner)
	}
	if t.Len() > 0 {
		blocks = append(blocks, t.Block())
	}
	return blocks
}

func (p Property) remarks() string {
	var remarks []string
	for _, r := range []struct {
		applies bool
		words   string
	}{
		{p.OnRep != "", p.OnRep}, {p.OnRep != "" && p.Always, "even if unchanged"}, {p.PushBased, "push-based"},
		{p.FastArray, "fast array"}, {len(p.Skipped) > 0, "without " + text.Some(p.Skipped, 3)},
	} {
		if r.applies {
			remarks = append(remarks, r.words)
		}
	}
	return strings.Join(remarks, ", ")
}
