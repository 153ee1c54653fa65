package figure

import (
	"bytes"
	_ "embed"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// CSS defines the classes of all pictures, in terms of the theme's colours.
//
//go:embed figure.css
var CSS string

// fallbackColours stand in for the theme where a file is shown alone.
const fallbackColours = `svg{background:#fff;--paper:#fff;--panel:#f4f1ea;` +
	`--ink:#23211d;--muted:#6b665c;--rule:#ddd8cc;` +
	`--blue:#1d5fa8;--blue-tint:#dfebf9;--green:#22703f;--green-tint:#ddf0e0;--orange:#9a5408;--orange-tint:#fcebd0;` +
	`--purple:#7244a8;--purple-tint:#ece3f8;--red:#b3302a;--red-tint:#fbe1de}`

// Markers returns the arrowheads that CSS refers to. A page needs them once.
func Markers() string {
	var c canvas
	for _, colour := range []string{"ink", "blue", "green", "orange", "purple", "red", "muted"} {
		c.add(`<marker id="arrow-%[1]s" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="9" markerHeight="9" `+
			`markerUnits="userSpaceOnUse" orient="auto-start-reverse">`+
			`<path d="M0 1L10 5L0 9z" style="fill:var(--%[1]s)"/></marker>`, colour)
	}
	return c.String()
}

var (
	rootTag  = regexp.MustCompile(`<svg\b[^>]*>`)
	fallback = regexp.MustCompile(`\s*<defs id="fallback">.*?</defs>`)
)

// Stamp returns a drawing with a current copy of the styles, on one line, so that the file also
// looks right outside the site.
func Stamp(svg []byte) []byte {
	svg = fallback.ReplaceAll(svg, nil)
	root := rootTag.FindIndex(svg)
	if root == nil {
		return svg
	}
	css := strings.NewReplacer(".fig", "svg", "\n", "").Replace(CSS)
	return fmt.Appendf(nil, "%s\n<defs id=\"fallback\"><style>%s%s</style>%s</defs>%s",
		svg[:root[1]], fallbackColours, css, Markers(), svg[root[1]:])
}

// Inline checks an author's drawing and returns it as part of a page, where it follows the theme.
func Inline(svg []byte, description string) (string, error) {
	bare := fallback.ReplaceAll(svg, nil)
	width, viewBox, err := check(bare)
	if err != nil {
		return "", err
	}
	if len(bare) == len(svg) {
		return "", errors.New("it has no styles for viewers outside the site; bookgen -stamp adds them")
	}
	var c canvas
	c.add(`<svg class="fig" viewBox="%s" style="%s" role="img" aria-label="%s">`,
		viewBox, sizeStyle(width), description)
	return c.String() + string(bare[rootTag.FindIndex(bare)[1]:]), nil
}

func check(svg []byte) (width int, viewBox string, err error) {
	decoder := xml.NewDecoder(bytes.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return 0, "", err
		}
		element, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		if err := checkElement(element); err != nil {
			return 0, "", err
		}
		for _, attr := range element.Attr {
			if attr.Name.Local == "viewBox" && element.Name.Local == "svg" && viewBox == "" {
				viewBox = attr.Value
			}
		}
	}
	if box := strings.Fields(viewBox); len(box) == 4 && rootTag.Match(svg) {
		if width, err := strconv.ParseFloat(box[2], 64); err == nil {
			return int(width), viewBox, nil
		}
	}
	return 0, "", errors.New(`its <svg> needs a viewBox such as "0 0 720 240"`)
}

func checkElement(element xml.StartElement) error {
	name := element.Name.Local
	if element.Name.Space != "http://www.w3.org/2000/svg" {
		return errors.New(`its <svg> needs xmlns="http://www.w3.org/2000/svg"`)
	}
	if name == "style" || name == "script" {
		return fmt.Errorf("a <%s> would apply to the whole page; use the classes in book/README.md", name)
	}
	for _, attr := range element.Attr {
		switch attr.Name.Local {
		case "class":
			for _, class := range strings.Fields(attr.Value) {
				if !strings.Contains(CSS, "."+class+"{") && !strings.Contains(CSS, "."+class+",") {
					return fmt.Errorf("<%s> has the unknown class %q; book/README.md lists the classes", name, class)
				}
			}
		case "fill", "stroke":
			if attr.Value != "none" && !strings.HasPrefix(attr.Value, "url(#") {
				return fmt.Errorf("<%s %s=%q> would not follow the theme; use a colour class",
					name, attr.Name.Local, attr.Value)
			}
		}
	}
	return nil
}
