// Package table stores the facts of AWS's public resource schemas. Start at Find.
//
// The two data files are generated from the sources that NOTICE credits. They keep names, flags and
// limits, and no descriptions. schemas.jsonl has one Document on each line, and index.tsv says where
// each line starts, so one type is found and parsed without bringing the rest into memory.
package table
