package result

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// JSON encodes a document for Want, Got or a call, leaving placeholders such as
// <any> readable. A value that JSON cannot hold is stored as its text.
func JSON(document any) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(document); err != nil {
		return JSON(fmt.Sprint(document))
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}
