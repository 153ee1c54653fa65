#define LIFETIME_PUSH(Name) DOREPLIFETIME_WITH_PARAMS_FAST(ThisClass, Name, Push)

UCLASS() class AShip : public APawn
{
	UPROPERTY(Replicated) int32 Hull;
	UPROPERTY(Replicated) int32 Fuel; // mistake not-listed
	UPROPERTY(Replicated) int32 ListedByChild;
	UPROPERTY(Replicated) int32 Sometimes;
	UPROPERTY(Replicated) int32 InTheEditor;
	UPROPERTY(Replicated) int32 Disabled;
	UPROPERTY() int32 Crew;
};
void AShip::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(AShip, Hull);
	// DOREPLIFETIME(AShip, Fuel);
	DOREPLIFETIME(AShip, Crew); // mistake not-tagged
	DISABLE_REPLICATED_PROPERTY(AShip, Disabled);
	DISABLE_REPLICATED_PRIVATE_PROPERTY(APawn, Controller);
	if (bBig) { DOREPLIFETIME(AShip, Sometimes); }
#if WITH_EDITOR
	DOREPLIFETIME(AShip, InTheEditor);
#endif
}

UCLASS() class AFreighter : public AShip { UPROPERTY(Replicated) int32 Cargo; };
void AFreighter::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const { // mistake no-super
	DOREPLIFETIME(AFreighter, Cargo);
	DOREPLIFETIME(AFreighter, ListedByChild);
	DOREPLIFETIME_CONDITION(AFreighter, Cargo, COND_OwnerOnly); // mistake listed-twice
}

UCLASS() class AYacht : public AShip {};
void AYacht::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	AShip::GetLifetimeReplicatedProps(OutLifetimeProps);
	RESET_REPLIFETIME_CONDITION(AShip, Hull, COND_OwnerOnly);
}

UCLASS() class AHelped : public APluginActor { UPROPERTY(Replicated) int32 A; };
void AHelped::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& Out) const { ListEverything(GetClass(), Out); }

UCLASS() class AByMacro : public APawn { UPROPERTY(Replicated) int32 A; UPROPERTY(Replicated) int32 B; };
void AByMacro::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	LIST_THE_USUAL
	LIFETIME_PUSH(A);
}

// Its parent lists nothing, so Super would add nothing.
UCLASS() class UItem : public UObject { UPROPERTY(Replicated) int32 Count; };
void UItem::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const { DOREPLIFETIME(UItem, Count); }

UCLASS() class AForgetful : public APawn
{
	UPROPERTY(Replicated) int32 A; // mistake no-lifetime
};
UCLASS() class AHalfSeen : public APawn // note unread
{
	UPROPERTY(Replicated) int32 A;
	void InAnotherFile();
	UFUNCTION(Server, Reliable) void ServerInAnotherFile();
};
