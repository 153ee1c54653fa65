USTRUCT() struct FBag
{
	UPROPERTY() TSet<FName> Tags; // mistake map
	UPROPERTY(NotReplicated) TMap<FName, int32> Cache;
	TMap<FName, int32> Index;
	UPROPERTY(Replicated) int32 Count; // mistake struct
};
USTRUCT() struct FLocal { UPROPERTY() TMap<FName, int32> NeverTravels; };
USTRUCT() struct FPacked { UPROPERTY() TMap<FName, int32> Packed; bool NetSerialize(FArchive& Ar, UPackageMap* Map, bool& bOk); };
template<> struct TStructOpsTypeTraits<FPacked> : public TStructOpsTypeTraitsBase2<FPacked> { enum { WithNetSerializer = true }; };
USTRUCT() struct FUntold { UPROPERTY() int32 A; bool NetSerialize(FArchive& Ar, UPackageMap* Map, bool& bOk); }; // mistake struct
USTRUCT() struct FByMacro { int32 A; bool NetSerialize(FArchive& Ar, UPackageMap* Map, bool& bOk); };
DECLARE_NET_TRAITS(FByMacro)
USTRUCT() struct FBare { int32 A; }; // mistake struct

UCLASS() class AChest : public APawn
{
	UPROPERTY(Replicated) TMap<FName, int32> Loot; // mistake map
	UPROPERTY(Replicated) TArray<FBag> Bags;
	UPROPERTY() FLocal Local;
	UPROPERTY(ReplicatedUsing = OnRep_Missing) int32 A; // mistake onrep
	UPROPERTY(ReplicatedUsing = OnRep_Plain) int32 B;
	UPROPERTY(ReplicatedUsing = OnRep_Wrong) int32 C;
	UPROPERTY(ReplicatedUsing = "OnRep_Pointer") TObjectPtr<AActor> D;
	UPROPERTY(ReplicatedUsing = OnRep_Controller) int32 E;
	UPROPERTY(ReplicatedUsing = OnRep_Bit) uint8 F : 1;
	UPROPERTY(Replicated) int32 G; // note onrep
	void OnRep_Plain() {} // mistake onrep
	UFUNCTION() void OnRep_Wrong(float Old) {} // mistake onrep
	UFUNCTION() void OnRep_Pointer(AActor* Old) { GetWorld()->GetAuthGameMode()->Reset(); } // mistake game-mode-on-client
	UFUNCTION() virtual void OnRep_Bit(uint8 Old) { if (!HasAuthority()) return; GetWorld()->GetAuthGameMode()->Reset(); }
	UFUNCTION() void OnRep_G() { Show(); }
	void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& Out) const { ListAll(Out); }

	UFUNCTION(Server, Reliable) void ServerSend(FPacked P, FUntold U, FByMacro M, const FBare& B, const FString& S);
	void ServerSend_Implementation(FPacked P, FUntold U, FByMacro M, const FBare& B, const FString& S) {}
	UFUNCTION(Server, Reliable) void ServerUndefined(); // mistake rpc
	UFUNCTION(Server, Reliable, WithValidation) void ServerUnchecked(); // mistake rpc
	void ServerUnchecked_Implementation() {}
	UFUNCTION(Server, Reliable, WithValidation) void ServerRefused();
	void ServerRefused_Implementation() {}
	bool ServerRefused_Validate() { return false; } // a child may override it
};
UCLASS() class ABigChest : public AChest
{
	UPROPERTY(ReplicatedUsing = OnRep_Bit) bool H;
	virtual void OnRep_Bit(uint8 Old) override {}
	void ServerRefused_Implementation() override { Super::ServerRefused(); } // mistake rpc
	void ServerUnchecked_Implementation() override { Super::ServerUnchecked_Implementation(); }
	void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& Out) const { ListAll(Out); }
};
UCLASS() class APlugged : public APluginActor
{
	UPROPERTY(ReplicatedUsing = OnRep_OfThePlugin) int32 A;
	void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& Out) const { ListAll(Out); }
	void InAnotherFile();
	UFUNCTION(Server, Reliable) bool ServerAsk(); // mistake rpc
	UFUNCTION(Server, Reliable) static void ServerStatic(); // mistake rpc
	UFUNCTION(Client) void ClientVague(); // mistake rpc
	UFUNCTION(Client, Reliable) void ClientOut(int32& Out); // mistake rpc
	UFUNCTION(Client, Reliable) void ClientCopy(TArray<int32> List); // mistake rpc
	UFUNCTION(Client, Reliable) void ClientMap(const TMap<int32, int32>& Map); // mistake map
	UFUNCTION(Server, Reliable, WithValidation) void ServerNo();
	bool ServerNo_Validate() { return false; } // mistake rpc
};
