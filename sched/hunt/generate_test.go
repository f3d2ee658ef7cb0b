package hunt

import (
	"testing"

	"yarnbox/sched/command"
	"yarnbox/sched/conf"
)

func TestGeneratedRunsRepeatAndSurviveSaving(t *testing.T) {
	for seed := range uint64(200) {
		text := command.FormatAll(Generate(seed, Brief{Features: AllFeatures}))
		if again := command.FormatAll(Generate(seed, Brief{Features: AllFeatures})); again != text {
			t.Fatalf("seed %d gave two different runs", seed)
		}
		if _, err := command.ParseFile("generated", []byte(text)); err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, text)
		}
	}
}

func TestGenerateKeepsAGivenConfiguration(t *testing.T) {
	config, err := conf.Parse(conf.Stock())
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(200) {
		for _, c := range Generate(seed, Brief{Features: AllFeatures, Config: config}) {
			if try, ok := c.(command.Try); ok {
				c = try.Command
			}
			if c.Role() == command.Config {
				t.Fatalf("seed %d: %s", seed, command.Format(c))
			}
		}
	}
}

func TestFeaturesByName(t *testing.T) {
	for text, want := range map[string]Features{
		"labels,gpus":  Labels | GPUs,
		"all,-awkward": AllFeatures &^ Awkward,
	} {
		var got Features
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want {
			t.Errorf("%s: got %b, %v; want %b", text, got, err, want)
		}
	}
	if err := new(Features).UnmarshalText([]byte("lables")); err == nil {
		t.Error("a misspelt feature was taken")
	}
}
