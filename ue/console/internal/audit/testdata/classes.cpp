UCLASS() class ARules : public AGameModeBase
{
	ARules() { GameStateClass = ABoard::StaticClass(); } // mistake mixed-framework
	UPROPERTY(Replicated) int32 Round; // mistake never-replicates
	void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& Out) const { ListAll(Out); }
};
UCLASS() class ABoard : public AGameState
{
	UFUNCTION(Server, Reliable) void ServerVote(); // note rpc-stays-local
	void ServerVote_Implementation() {}
};
UCLASS() class UMenu : public UUserWidget
{
	UFUNCTION(Server, Reliable) void ServerBuy(); // mistake never-replicates
	void ServerBuy_Implementation() {}
};
UCLASS(NotBlueprintable) class ASealed : public AActor
{
	UFUNCTION(NetMulticast, Reliable) void Ring(); // mistake never-replicates
	void Ring_Implementation() {}
};
UCLASS() class AOpenToBlueprints : public AActor // note never-replicates
{
	UFUNCTION(NetMulticast, Reliable) void Ring();
	void Ring_Implementation() {}
};
UCLASS(NotBlueprintable) class ABase : public AActor
{
	UFUNCTION(NetMulticast, Reliable) void Ring();
	void Ring_Implementation() {}
};
UCLASS() class AChild : public ABase { AChild() { bReplicates = true; } };
UCLASS() class UThing : public UObject
{
	UFUNCTION(Server, Reliable) void ServerUse(); // mistake rpc-stays-local
	void ServerUse_Implementation() {}
};
UCLASS() class URouted : public UObject
{
	bool CallRemoteFunction(UFunction* F, void* P, FOutParmRec* O, FFrame* S) override { return Route(F, P, O, S); }
	UFUNCTION(Server, Reliable) void ServerUse();
	void ServerUse_Implementation() {}
};

UCLASS() class AAimer : public APawn
{
	UFUNCTION(Server, Reliable) void ServerAim();
	UFUNCTION(Server, Unreliable) void ServerLook();
	void ServerAim_Implementation() {}
	void ServerLook_Implementation() {}
	void Send() { ServerAim(); } // mistake reliable-in-tick
	void Tick(float Dt) override
	{
		ServerLook();
		if (!IsLocallyControlled()) return;
		if (!HasAuthority()) ServerAim(); // mistake reliable-in-tick
		Send();
		if (Aim != LastAim) ServerAim();
		if (Clock < 1) return;
		ServerAim();
	}
};
UCLASS() class ASlowAimer : public AAimer
{
	ASlowAimer() { PrimaryActorTick.TickInterval = 1; }
	void Tick(float Dt) override { ServerAim(); }
};
