package cpptext

import "testing"

func TestHasMain(t *testing.T) {
	for text, want := range map[string]bool{
		"int main() {}":                       true,
		"using namespace std; int main () {}": true,
		"int\nmain(void) {}":                  true,
		"/*\nint main() {}\n*/":               false,
		"// int main() {}":                    false,
		`auto s = "int main()";`:              false,
		"int domain(int x);":                  false,
	} {
		if got := HasMain(text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestBare(t *testing.T) {
	got := Bare("\ufeffint a = 1; // it's one\r\n/* a \"b\n */ f(\"x // y\", ' ', '\"');\n")
	if want := `inta=1;f("x // y",' ','"');`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestIsSidelined(t *testing.T) {
	for name, want := range map[string]bool{
		"backup.cpp": true, "main copy.cpp": true, "hw_old/main.cpp": true, "test2.cpp": true,
		"hw1.cpp": false, "Goldberg/main.cpp": false, "latest/main.cpp": false,
	} {
		if got := IsSidelined(name); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
