package reference

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"os"

	"github.com/natefinch/atomic"
)

// writePacked saves a value as compressed JSON.
func writePacked(path string, value any) error {
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // only a bad level fails
	if err := errors.Join(json.NewEncoder(zip).Encode(value), zip.Close()); err != nil {
		return err
	}
	return atomic.WriteFile(path, &packed)
}

func readPacked(path string, value any) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	zip, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	return json.NewDecoder(zip).Decode(value)
}
