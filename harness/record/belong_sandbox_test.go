package record

import "testing"

func TestWhichSandboxSettingsResumeEachOther(t *testing.T) {
	settings := map[string]Run{
		"default": {Confined: ConfinedCPP}, "all": {Confined: ConfinedAll, Sandbox: true},
		"none":     {Confined: ConfinedNone},
		"released": {}, "released with --sandbox": {Sandbox: true},
	}
	for _, c := range []struct {
		then, now, flag string
		resumes         bool
	}{
		{"default", "default", "cpp", true},
		{"default", "none", "cpp", false},
		{"none", "default", "cpp", false},
		{"all", "default", "exec", false},
		{"released", "default", "cpp", true},
		{"released", "default", "exec", true},
		{"released", "none", "cpp", true},
		{"released", "all", "cpp", false},
		{"released with --sandbox", "all", "exec", true},
		{"released with --sandbox", "default", "cpp", true}, // as grade has left it
		{"released with --sandbox", "default", "exec", false},
		{"released with --sandbox", "none", "cpp", false},
	} {
		then, now := settings[c.then], settings[c.now]
		then.Entrants = []Entrant{{Name: "p", Origin: Origin{Flag: c.flag}}}
		now.Entrants = then.Entrants
		if err := now.Resumes(&then); (err == nil) != c.resumes {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
