package session

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/replbook/replbook/ue/console/internal/limits"
	"github.com/replbook/replbook/ue/console/internal/suggest"
	"github.com/replbook/replbook/ue/console/internal/text"
)

// number reads a whole number within bounds. what names it in the error.
func number(what, word string, least, most int) (int, error) {
	n, err := strconv.Atoi(strings.ReplaceAll(word, "_", ""))
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s must be a whole number from %s to %s, not %q",
			what, text.Number(least), text.Number(most), word)
	}
	return n, nil
}

func startsWithDigit(word string) bool { return word != "" && word[0] >= '0' && word[0] <= '9' }

// frames reads a count of frames, or a time such as 2s or 500ms, which it rounds up to whole frames.
func frames(word string, tickRate int) (int, error) {
	count, err := strconv.ParseFloat(word, 64)
	if d, notTime := time.ParseDuration(strings.ToLower(word)); notTime == nil {
		const rounding = 1e-6
		count, err = math.Ceil(float64(d.Seconds()*float64(tickRate))-rounding), nil
	}
	switch {
	case err != nil || count < 1 || count != math.Trunc(count):
		return 0, fmt.Errorf("%q is neither a number of frames, such as 5, nor a time, such as 2s or 500ms", word)
	case count > limits.Frames:
		return 0, fmt.Errorf("%s is too long: one command runs at most %s frames", word, text.Number(limits.Frames))
	}
	return int(count), nil
}

// choice returns the index of word among choices, in any case.
func choice(what, word string, choices ...string) (int, error) {
	i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, word) })
	if i < 0 {
		return 0, fmt.Errorf("%s must be %s, not %q", what, text.List(choices, "or"), word)
	}
	return i, nil
}

// An option is a NAME=VALUE word of some command, which it stores in a T.
type option[T any] struct {
	name   string
	values []string // to complete with
	set    func(to *T, value string) error
}

type options[T any] []option[T]

// apply stores one word.
func (all options[T]) apply(to *T, word string) error {
	name, value, _ := strings.Cut(word, "=")
	var names []string
	for _, o := range all {
		if names = append(names, o.name); !strings.EqualFold(o.name, name) {
			continue
		}
		if value == "" {
			return fmt.Errorf("%s needs a value: write %[1]s=VALUE", o.name)
		}
		return o.set(to, value)
	}
	hint := suggest.Hint(name, names)
	if hint == "" {
		hint = "; there are " + text.List(names, "and")
	}
	return fmt.Errorf("there is no option %q%s", name, hint)
}

// complete offers the options' names, or once there is an equals sign, that option's values.
func (all options[T]) complete(_ *Session, _ []string, word string) []string {
	var offers []string
	for _, o := range all {
		if !strings.Contains(word, "=") {
			offers = append(offers, o.name+"=")
			continue
		}
		for _, value := range o.values {
			offers = append(offers, o.name+"="+value)
		}
	}
	return offers
}

func numberOption[T any](name string, least, most int, field func(*T) *int) option[T] {
	return option[T]{name: name, set: func(to *T, value string) (err error) {
		*field(to), err = number(name, value, least, most)
		return err
	}}
}

func switchOption[T any](name string, field func(*T) *bool) option[T] {
	return option[T]{name, []string{"on", "off"}, func(to *T, value string) error {
		switch strings.ToLower(value) {
		case "on", "true", "1":
			*field(to) = true
		case "off", "false", "0":
			*field(to) = false
		default:
			return fmt.Errorf("%s must be on or off, not %q", name, value)
		}
		return nil
	}}
}

// textOption takes a word, or any text in quotes.
func textOption[T any](name string, field func(*T) *string) option[T] {
	return option[T]{name: name, set: func(to *T, value string) error {
		*field(to) = unquote(value)
		return nil
	}}
}

func unquote(word string) string {
	if unquoted, err := strconv.Unquote(word); err == nil {
		return unquoted
	}
	return word
}
