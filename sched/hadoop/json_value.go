package hadoop

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"yarnbox/sched/command"
)

// list is a JSON array. Hadoop also writes null or {} for none, and the bare element for one.
type list[T any] []T

func (l *list[T]) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if data[0] == '[' {
		_, _ = decoder.Token()
	} else if bare := string(bytes.Trim(data, "{} \t\r\n")); bare == "null" || bare == "" {
		return nil
	}
	for decoder.More() {
		if len(*l) == command.MaxNodes {
			return fmt.Errorf("a list has more than %d nodes, queues or keys", command.MaxNodes)
		}
		var element T
		if err := decoder.Decode(&element); err != nil {
			return err
		}
		*l = append(*l, element)
	}
	return nil
}

// scalar is a JSON string, number or boolean, as text.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, (*string)(s))
	case '{', '[', 'n':
		return nil
	}
	*s = scalar(data)
	return nil
}

// number is a whole number that may be missing, or be written as a string.
type number struct{ command.Optional[int64] }

func (n *number) UnmarshalJSON(data []byte) error {
	text := strings.Trim(string(data), `" `)
	if text == "null" {
		return nil
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || f != math.Trunc(f) || math.Abs(f) > 1<<53 {
		return fmt.Errorf("%.40s is not a whole number", data)
	}
	n.Optional = command.Some(int64(f))
	return nil
}
