package symmetry

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tourney/tourney/game"
	"github.com/tourney/tourney/game/codes"
)

// leastImage names a set of codes of three pegs in three colours by trying all 36 symmetries.
func leastImage(words []string) string {
	orders := [][3]byte{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}
	var images []string
	for _, pegs := range orders {
		for _, colours := range orders {
			var image []string
			for _, w := range words {
				image = append(image,
					string([]byte{colours[w[pegs[0]]-'1'], colours[w[pegs[1]]-'1'], colours[w[pegs[2]]-'1']}))
			}
			slices.Sort(image)
			images = append(images, strings.Join(image, ""))
		}
	}
	return slices.Min(images)
}

func TestOnlyMirrorImagesShareAKey(t *testing.T) {
	words, err := codes.List("3x3")
	if err != nil {
		t.Fatal(err)
	}
	list, err := game.NewList(words)
	if err != nil {
		t.Fatal(err)
	}
	canon, random := Find(list, nil, game.DefaultRules().Traits()).NewCanon(), rand.New(rand.NewPCG(1, 1))
	imageOf, images := map[[2]uint64]string{}, map[string]bool{}
	for range 2000 {
		var ids []int32
		var set []string
		for _, id := range random.Perm(len(words))[:1+random.IntN(4)] {
			ids, set = append(ids, int32(id)), append(set, words[id])
		}
		key, image := canon.Key(ids), leastImage(set)
		if other, ok := imageOf[key]; ok && other != image {
			t.Fatalf("%q has the key of a set that is no mirror image of it", set)
		}
		imageOf[key], images[image] = image, true
	}
	if len(imageOf) > len(images)*3/2 {
		t.Errorf("got %d keys for %d kinds of set, want not many more", len(imageOf), len(images))
	}
}
