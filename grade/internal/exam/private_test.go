//go:build unix

package exam

import "testing"

func TestPrivatePathsAreHidden(t *testing.T) {
	places := privatePlaces{"/", "/srv/my course/words.txt", "/srv/my course/out/sources/Bo Li/src", "/scratch"}
	for text, want := range map[string]string{
		"cannot open '/srv/my course/words.txt'":          "cannot open '" + hiddenPath + "'",
		"#3 /srv/my course/out/sources/Bo Li/src/a.h:7:1": "#3 " + hiddenPath + "/a.h:7:1",
		"cut short: /srv/my course/out/sour":              "cut short: " + hiddenPath,
		"(/scratch/tourney-cpp-12/program+0x1f)":          "(" + hiddenPath + ")",
		"I am in/scratch/tourney-home-3 now":              "I am in" + hiddenPath + " now",
		"beside it: /srv/other/list.h":                    "beside it: " + hiddenPath + "/list.h",
		"/usr/include/c++/vector:12":                      "",
		"lib/srv/a.h, /scratchy/a.h, a / b // c":          "",
	} {
		if want == "" {
			want = text
		}
		if got := places.hide(text); got != want || places.hide(got) != got {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
