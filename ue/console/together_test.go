package console_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASubobjectHasTheServersNameInAPlayback(t *testing.T) {
	r := newRig(t)
	require.NoError(t, r.RunScript(t.Context(), "names", []byte(`
		class Item : Object { var Ammo int Replicated }
		class Box : Actor bReplicates bReplicateUsingRegisteredSubObjectList {
			var Shown Item Replicated
			func Fill() {
				AddReplicatedSubObject(NewObject(Item), COND_SkipReplay)
				Shown = NewObject(Item)
				AddReplicatedSubObject(Shown)
			}
		}
		spawn Box box
		box.Fill()
		demorec match
		run 1s
		demostop
		demoplay match
		run 9`)))
	assert.Equal(t, "box.Item_1\n", r.run("box.Shown"))
	assert.Equal(t, "box.Item_1\n", r.run("on demo box.Shown"))
}

func TestAFastArraysBoilerplateIsNotReportedAsUnmodelled(t *testing.T) {
	r := newRig(t)
	r.files["List.h"] = []byte(`
		USTRUCT() struct FEntry : public FFastArraySerializerItem { GENERATED_BODY() UPROPERTY() int32 N; };
		USTRUCT() struct FList : public FFastArraySerializer
		{
			GENERATED_BODY()
			UPROPERTY() TArray<FEntry> Items;
			bool NetDeltaSerialize(FNetDeltaSerializeInfo& Parms)
			{
				return FFastArraySerializer::FastArrayDeltaSerialize<FEntry, FList>(Items, Parms, *this);
			}
		};
		template<> struct TStructOpsTypeTraits<FList> : public TStructOpsTypeTraitsBase2<FList>
		{
			enum { WithNetDeltaSerializer = true };
		};`)
	said := r.run("load List.h")
	assert.Contains(t, said, "FList")
	assert.NotContains(t, said, "not modelled")
}

func TestAMachineWithNoNetworkCannotHost(t *testing.T) {
	r := newRig(t)
	r.run("demorec match", "run 9", "demostop", "demoplay match")
	require.ErrorContains(t, r.Exec(t.Context(), "on demo open Floor?listen"), "only the machine called server")
	r.run("new standalone")
	require.ErrorContains(t, r.Exec(t.Context(), "open Floor?listen"), "`new listen`")
}
