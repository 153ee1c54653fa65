package site

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// A directive is a paragraph that opens with a link such as
//
//	[Listing: FRepLayout.ReceivedNak from `for` nodoc](../ue/replayout_send.go)
//
// The rest of the paragraph is its caption.
type directive struct {
	page        *page
	line        int
	subjects    []string
	options     map[string]string // a flag's value is empty
	destination string
}

type directiveKind struct {
	expand       func(*builder, *directive) (string, error)
	values, flag string // the options that take a value, and those that take none
}

var directives = map[string]directiveKind{
	"Listing":    {(*builder).listing, "from to until", "nodoc"},
	"Transcript": {(*builder).transcript, "from to until", "commands prompt"},
	"Sequence":   {(*builder).sequence, "machines frames from carrying", "all nonotes"},
	"Packet":     {(*builder).packet, "number carrying from to focus", "folded"},
	"Table":      {(*builder).table, "from to until header columns", ""},
	"Chart":      {(*builder).chart, "from to until header columns unit", "bars logx logy"},
	"Exercises":  {(*builder).exerciseList, "", ""},
	"Contents":   {(*builder).contents, "", ""},
	"Symptoms":   {(*builder).symptoms, "", ""},
	"Commands":   {(*builder).commandReference, "", ""},
	"Help":       {(*builder).helpTopic, "", ""},
	"Names":      {(*builder).nameIndex, "", ""},
}

var (
	directiveStart = regexp.MustCompile(`^\[([A-Z][a-z]+):\s`)
	directiveWord  = regexp.MustCompile("^[\\s,]*(?:`([^`]*)`|([^\\s,`\\]]+))")
)

// paragraph expands a directive or a drawing, and leaves any other paragraph alone.
func (b *builder) paragraph(p *page, node ast.Node) (ast.Node, error) {
	var content string
	var err error
	if image, ok := node.FirstChild().(*ast.Image); ok {
		content, err = b.drawing(p, image)
	} else if start := directiveStart.FindStringSubmatch(string(node.Lines().Value(p.text))); start != nil &&
		directives[start[1]].expand != nil {
		content, err = b.expand(p, node, directives[start[1]], len(start[0]))
	} else {
		return node, nil
	}
	if err != nil {
		return nil, err
	}
	caption := node.FirstChild().NextSibling()
	if caption == nil {
		replace(node, "<figure>"+content+"</figure>\n", "")
		return nil, nil
	}
	m := replace(node, "<figure>"+content+"<figcaption>", "</figcaption></figure>\n")
	m.adopt(caption)
	return m, nil
}

// misplacedDirective catches an ordinary link that was surely meant as a directive.
func misplacedDirective(p *page, link *ast.Link) error {
	start := directiveStart.FindStringSubmatch("[" + p.plainText(link))
	switch {
	case start == nil:
		return nil
	case directives[start[1]].expand != nil:
		return errors.New("a directive starts a paragraph of its own")
	case link.PreviousSibling() == nil && link.Parent().Kind() == ast.KindParagraph &&
		!strings.Contains(string(link.Destination), "://"):
		return fmt.Errorf("there is no directive %s; there are %s",
			start[1], strings.Join(sortedKeys(directives), ", "))
	}
	return nil
}

func (b *builder) expand(p *page, node ast.Node, kind directiveKind, skip int) (string, error) {
	link, ok := node.FirstChild().(*ast.Link)
	if !ok {
		return "", errors.New("a directive is a link: [Kind: subject](file)")
	}
	d := &directive{page: p, line: p.lineOf(node), destination: string(link.Destination), options: map[string]string{}}
	if err := d.parse(string(node.Lines().Value(p.text))[skip:], kind); err != nil {
		return "", err
	}
	return kind.expand(b, d)
}

// parse reads up to the link's closing bracket: subjects joined by commas, then options.
func (d *directive) parse(text string, kind directiveKind) error {
	values, flags := strings.Fields(kind.values), strings.Fields(kind.flag)
	pending := ""
	for match := directiveWord.FindStringSubmatch(text); match != nil; match = directiveWord.FindStringSubmatch(text) {
		word := strings.ReplaceAll(match[1]+match[2], "\n", " ")
		switch {
		case pending != "":
			d.options[pending], pending = word, ""
		case d.subjects == nil || text[0] == ',' && len(d.options) == 0:
			d.subjects = append(d.subjects, word)
		case slices.Contains(values, word):
			pending = word
		case slices.Contains(flags, word):
			d.options[word] = ""
		default:
			return fmt.Errorf("unknown option %q; this directive takes %q, and a value with spaces goes in backticks",
				word, append(values, flags...))
		}
		text = text[len(match[0]):]
	}
	if pending != "" {
		return fmt.Errorf("the option %q needs a value", pending)
	}
	if d.subjects == nil {
		return errors.New("a directive needs a subject after its colon")
	}
	return nil
}

func (d *directive) has(option string) bool {
	_, ok := d.options[option]
	return ok
}

// list splits an option's value at commas.
func (d *directive) list(option string) []string {
	var items []string
	for item := range strings.SplitSeq(d.options[option], ",") {
		items = append(items, strings.TrimSpace(item))
	}
	return items
}

// span applies the options from, to and until to lines, and returns the range [start, end).
func (d *directive) span(lines []string) (start, end int, err error) {
	find := func(option string, first int) (int, error) {
		want := strings.Join(strings.Fields(d.options[option]), " ")
		for i := first; i < len(lines); i++ {
			if strings.Contains(strings.Join(strings.Fields(lines[i]), " "), want) {
				return i, nil
			}
		}
		return 0, fmt.Errorf("%s `%s`: no such line in %s", option, want, d.subjects[0])
	}
	if start, err = find("from", 0); err != nil {
		return 0, 0, err
	}
	switch {
	case d.has("to"):
		end, err = find("to", start)
		return start, end + 1, err
	case d.has("until"):
		end, err = find("until", start+1)
		return start, end, err
	}
	return start, len(lines), nil
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
