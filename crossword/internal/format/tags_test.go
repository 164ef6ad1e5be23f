package format

import (
	"encoding/xml"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// scanned lists the opening tags of a document, each with its attributes that have no prefix.
func scanned(document string) (list []string) {
	for t := range tags(document) {
		if t.closing {
			continue
		}
		list = append(list, fmt.Sprintf("<%s malformed=%t", t.name, t.malformed))
		for _, a := range t.attributes {
			if value, _ := t.attribute(a.name); !strings.Contains(a.name, ":") {
				list = append(list, a.name+"="+value)
			}
		}
	}
	return list
}

// decoded is scanned by way of encoding/xml.
func decoded(document string) (list []string, err error) {
	d := xml.NewDecoder(strings.NewReader(document))
	d.Entity = xml.HTMLEntity
	for {
		token, err := d.Token()
		if err == io.EOF {
			return list, nil
		} else if err != nil {
			return nil, err
		}
		if start, ok := token.(xml.StartElement); ok {
			list = append(list, "<"+start.Name.Local+" malformed=false")
			for _, a := range start.Attr {
				if a.Name.Space == "" {
					list = append(list, a.Name.Local+"="+a.Value)
				}
			}
		}
	}
}

func TestTagsAgreeWithEncodingXML(t *testing.T) {
	prologs := []string{
		``,
		`<?xml version="1.0" encoding='UTF-8'?>`,
		`<!DOCTYPE puzzle SYSTEM "a[1]>b.dtd">`,
		`<!DOCTYPE puzzle [<!-- it's <cell/> --><!ENTITY e "<cell x='1'/>"><!ENTITY q '"><grid>'><!ELEMENT cell EMPTY>]>`,
	}
	parts := []string{
		`<cell x="1" y='2'/>`,
		"<cell\r\n\tx = \"1\"\ny\t=\t'2' ></cell\n>",
		`<cell solution="'" hint='"' a=">" b="/>" c="" d="-->"/>`,
		`<cell solution="&amp;&lt;&gt;&quot;&apos;&amp;amp;"/>`,
		`<cell solution="&#65;&#xc9;&#x1F600;&nbsp;&eacute;Ж"/>`,
		`<r:cell xmlns:r="urn:r" xmlns:x="urn:x" r:type="a" type="b" xml:lang="en" x="1"/>`,
		`<grid xmlns="urn:g" top-bar="true"><cell/>text</grid>`,
		`<!-- <cell x="9"/> it's " -->`,
		`<!---->`,
		`<![CDATA[<cell x="9"/> <!-- ]] > ' ]]>`,
		`<?editor <cell x="9"/> <!-- ' ?>`,
		`it's "1 > 0" &lt;cell/&gt; -->`,
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		document := prologs[random.IntN(len(prologs))] + "<puzzle>"
		for range 5 {
			document += parts[random.IntN(len(parts))]
		}
		document += "</puzzle>"
		want, err := decoded(document)
		if got := scanned(document); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%s\ngot  %q\nwant %q, %v", document, got, want, err)
		}
	}
}
