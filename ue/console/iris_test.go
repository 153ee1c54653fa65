package console_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const irisIni = `[SystemSettings]
net.Iris.UseIrisReplication=1
[/Script/IrisCore.ObjectReplicationBridgeConfig]
+FilterConfigs=(ClassName=/Script/Engine.Pawn, DynamicFilterName=None)
+FilterConfigs=(ClassName="/Script/Game.Flag", DynamicFilterName=NotRouted)
`

const flagSource = `UCLASS()
class AFlag : public AActor
{
	GENERATED_BODY()
public:
	AFlag() { bReplicates = true; }
	UE::Net::FNetObjectGroupHandle Group;
	virtual bool IsNetRelevantFor(const AActor* Viewer, const AActor* Target, const FVector& From) const override
	{
		return false;
	}
	UFUNCTION() void ShowTo(APlayerController* PC)
	{
#if UE_WITH_IRIS
		UReplicationSystem* System = UE::Net::FReplicationSystemUtil::GetReplicationSystem(this);
		if (!System) return;
		UEngineReplicationBridge* Bridge = UE::Net::FReplicationSystemUtil::GetActorReplicationBridge(this);
		const UE::Net::FNetRefHandle Handle = Bridge->GetReplicatedRefHandle(this);
		if (!Group.IsValid()) Group = System->CreateGroup(TEXT("Red"));
		System->AddInclusionFilterGroup(Group);
		System->AddToGroup(Group, Handle);
		System->SetGroupFilterStatus(Group, PC->GetNetConnection()->GetConnectionId(),
			UE::Net::ENetFilterStatus::Allow);
#endif
	}
};
`

func TestAProjectsIniAndCppDriveIris(t *testing.T) {
	r := newRig(t)
	r.files["DefaultEngine.ini"], r.files["Flag.cpp"] = []byte(irisIni), []byte(flagSource)
	require.NoError(t, r.RunScript(t.Context(), "iris", []byte(`
		load Flag.cpp
		load DefaultEngine.ini
		new engine=5.5
		spawn Flag flag
		flag.ShowTo(pc1)
		pawn1.Location.X = 90000
		run 1s
		on c1 expect flag != nil && pawn2 != nil
		on c2 expect flag == nil && pawn1 != nil
		new engine=5.5 iris=off
		spawn Flag flag
		flag.ShowTo(pc1)
		run 1s
		on c1 expect flag == nil`)))
	assert.NotContains(t, r.out.String(), "not modelled")
}

func TestPrintedCppMakesTheSameCallsOfIris(t *testing.T) {
	r := newRig(t)
	r.run(`class Flag : Actor bReplicates {
		func ShowTo(player PlayerController) {
			CreateGroup("Red"); AddInclusionFilterGroup("Red"); AddToGroup("Red", self)
			SetGroupFilterStatus("Red", player, true)
			SetFilter(self, "NotRouted"); SetStaticPriority(self, 0.5); SetDeltaCompressionStatus(self, true)
		}
	}`)
	again := newRig(t)
	again.files["Flag.cpp"] = []byte(r.run("cpp Flag"))
	require.NoError(t, again.RunScript(t.Context(), "iris", []byte(`
		load Flag.cpp
		new engine=5.5 iris=on
		spawn Flag flag
		flag.ShowTo(pc1)
		run 1s
		on c1 expect flag != nil
		on c2 expect flag == nil`)))
	assert.Regexp(t, `flag +NotRouted +static 0.5`, again.run("Net.Iris.PrintReplicatedObjects"))
	assert.Contains(t, again.run("repstate flag c1"), "baseline")
}

func TestCheckFindsOutWhetherAProjectUsesIris(t *testing.T) {
	r := newRig(t)
	r.files["Game/Source/Game/Flag.cpp"] = []byte(flagSource)
	check := func() string {
		report, err := r.CheckCpp(t.Context(), "Game/Source/Game/Flag.cpp")
		require.NoError(t, err)
		return string(report.JSON)
	}
	assert.NotContains(t, check(), "iris")
	r.files["Game/Config/DefaultEngine.ini"] = []byte(irisIni)
	assert.Contains(t, check(), "iris-relevancy")
}
