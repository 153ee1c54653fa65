// A small game that uses each thing that C++ can reach. cpp_test.go plays it.

UENUM() enum class EPhase : uint8 { Idle, Busy, Done = 5 };
UE_DEFINE_GAMEPLAY_TAG(TAG_Burning, "Status.Burning")
#define FOUR(X) (4 * (X))
#define MAX_SLOTS 3
namespace Tuning { constexpr float Rate = 1.5f; inline int32 Twice(int32 X) { return 2 * X; } }

USTRUCT() struct FSlot : public FFastArraySerializerItem
{
	GENERATED_BODY()
	FSlot() {}
	FSlot(int32 InId) : Id(InId) {}
	UPROPERTY() int32 Id = -1;
	UPROPERTY() int32 Count{1};
	int32 Seen = 0;
	bool operator==(const FSlot& Other) const { return Id == Other.Id; }
	void PostReplicatedAdd(const struct FSlots& Slots) { Seen = Slots.Items.Num(); UE_LOG(LogBag, Log, TEXT("add %d"), Id); }
};

USTRUCT() struct FSlots : public FFastArraySerializer
{
	GENERATED_BODY()
	UPROPERTY() TArray<FSlot> Items;
	UPROPERTY(NotReplicated) TObjectPtr<AActor> Holder;
	void Give(int32 Id)
	{
		if (FSlot* Found = Items.FindByPredicate([Id](const FSlot& Slot) { return Slot.Id == Id; }))
		{
			Found->Count++;
			MarkItemDirty(*Found);
			return;
		}
		MarkItemDirty(Items.Add_GetRef(FSlot(Id)));
	}
	void PreReplicatedRemove(const TArrayView<int32> Gone, int32 FinalSize)
	{
		for (int32 Index : Gone) UE_LOG(LogBag, Log, TEXT("remove %d"), Items[Index].Id);
	}
};
template<> struct TStructOpsTypeTraits<FSlots> : TStructOpsTypeTraitsBase2<FSlots> { enum { WithNetDeltaSerializer = true }; };

USTRUCT() struct FHit
{
	GENERATED_BODY()
	UPROPERTY() uint8 Force = 0;
	UPROPERTY() FVector At;
	UPROPERTY() AActor* By = nullptr;
	bool NetSerialize(FArchive& Ar, UPackageMap* Map, bool& bOutSuccess)
	{
		uint8 bHasBy = By != nullptr;
		Ar.SerializeBits(&bHasBy, 1);
		Ar.SerializeBits(&Force, 3);
		bOutSuccess = SerializePackedVector<10, 24>(At, Ar);
		if (bHasBy) Ar << By;
		return true;
	}
};
template<> struct TStructOpsTypeTraits<FHit> : TStructOpsTypeTraitsBase2<FHit> { enum { WithNetSerializer = true }; };

UCLASS() class UGem : public UObject
{
	GENERATED_BODY()
	UPROPERTY(Replicated) int32 Carats;
	bool IsSupportedForNetworking() const override { return true; }
	void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override
	{
		Super::GetLifetimeReplicatedProps(OutLifetimeProps);
		DOREPLIFETIME(UGem, Carats);
	}
};

UCLASS() class UPouch : public USceneComponent
{
	GENERATED_BODY()
	UPouch() { SetIsReplicatedByDefault(true); }
	UPROPERTY(Replicated) UGem* Gem;
	void Fill(int32 Carats) { Gem = NewObject<UGem>(this); Gem->Carats = Carats; }
	bool ReplicateSubobjects(UActorChannel* Channel, FOutBunch* Bunch, FReplicationFlags* RepFlags) override
	{
		bool bWrote = Super::ReplicateSubobjects(Channel, Bunch, RepFlags);
		if (RepFlags->bNetOwner) bWrote |= Channel->ReplicateSubobject(Gem, *Bunch, *RepFlags);
		return bWrote;
	}
	void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override
	{
		Super::GetLifetimeReplicatedProps(OutLifetimeProps);
		DOREPLIFETIME(UPouch, Gem);
	}
};

UCLASS() class ABase : public APawn
{
	GENERATED_BODY()
	UFUNCTION(Server, Reliable, WithValidation) virtual void ServerHit(int32 Force = 2);
	virtual void ServerHit_Implementation(int32 Force) { Log += FString::Printf(TEXT("base%d "), Force); }
	bool ServerHit_Validate(int32 Force) { return Force < 100; }
	void BeginPlay() override { Super::BeginPlay(); Log += TEXT("begin "); }
	FString Log;
};

UCLASS() class AHero : public ABase
{
	GENERATED_BODY()
	AHero() : Health(50)
	{
		Pouch = CreateDefaultSubobject<UPouch>(TEXT("Pouch"));
		Mesh = CreateDefaultSubobject<USkeletalMeshComponent>(TEXT("Mesh"));
		SetReplicates(true);
		SetNetDormancy(DORM_Awake);
		SetNetUpdateFrequency(25.f);
		bReplicateUsingRegisteredSubObjectList = true;
		Slots.Holder = this;
	}
	UPROPERTY(ReplicatedUsing = OnRep_Health) int32 Health;
	UPROPERTY(Replicated) FSlots Slots;
	UPROPERTY(Replicated) FHit Hit;
	UPROPERTY(Replicated) FGameplayTag Status;
	UPROPERTY(Replicated) int32 Secret;
	UPROPERTY(Replicated) int32 Pushed;
	UPROPERTY(Replicated) UGem* Worn;
	UPROPERTY(Replicated) FVector Velocity;
	UPROPERTY() UPouch* Pouch;
	UPROPERTY() USkeletalMeshComponent* Mesh;
	int32 Plain = 0, Fixed[MAX_SLOTS];
	FTimerHandle Timer;

	UFUNCTION() void OnRep_Health(int32 Old) { UE_LOG(LogHero, Warning, TEXT("%d to %d"), Old, Health); }
	UFUNCTION(NetMulticast, Reliable) void Shout(const FString& Word, USoundBase* Sound);
	void Shout_Implementation(const FString& Word, USoundBase* Sound) { UE_LOG(LogHero, Log, TEXT("%s"), *Word); }
	void Yell() { Shout(TEXT("hey"), Mesh->GetSound()); }
	void ServerHit_Implementation(int32 Force) override { Super::ServerHit_Implementation(Force); Health -= Force; }
	void Poke() { ServerHit(); }
	void Give(int32 Id) { Slots.Give(Id); }
	void Take(int32 Id) { Slots.Items.Remove(FSlot(Id)); Slots.MarkArrayDirty(); }
	void Strike() { Hit = {9, FVector(1.26, 0, 0), this}; Status = TAG_Burning; Velocity.X = 7; }
	void Wear() { Worn = NewObject<UGem>(this); Worn->Carats = FOUR(1); AddReplicatedSubObject(Worn, COND_OwnerOnly); }
	void Reveal() { DOREPDYNAMICCONDITION_SETCONDITION_FAST(AHero, Secret, COND_None); }
	void Hide() { DOREPDYNAMICCONDITION_SETCONDITION_FAST(AHero, Secret, COND_SkipOwner); Secret = 5; }
	void Push(int32 N) { COMPARE_ASSIGN_AND_MARK_PROPERTY_DIRTY(ThisClass, Pushed, N, this); }
	void Heal(int32 By) { if ((Health += By) >= 56) GetWorld()->GetTimerManager().ClearTimer(Timer); }
	void Regenerate()
	{
		FTimerDelegate Delegate;
		Delegate.BindUObject(this, &AHero::Heal, 3);
		GetWorldTimerManager().SetTimer(Timer, Delegate, 0.1f, true);
	}
	void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override
	{
		Super::GetLifetimeReplicatedProps(OutLifetimeProps);
		DISABLE_REPLICATED_PROPERTY(AActor, bHidden);
		DOREPLIFETIME(AHero, Health); DOREPLIFETIME(AHero, Slots); DOREPLIFETIME(AHero, Hit);
		DOREPLIFETIME(AHero, Status); DOREPLIFETIME(AHero, Worn); DOREPLIFETIME(AHero, Velocity);
		DOREPLIFETIME_CONDITION(AHero, Secret, COND_Dynamic);
		DOREPLIFETIME_WITH_PARAMS_FAST(AHero, Pushed, (FDoRepLifetimeParams{.bIsPushBased = true}));
	}
};

UCLASS() class AEarly : public AActor
{
	GENERATED_BODY()
	AEarly() { bReplicates = bAlwaysRelevant = true; }
	FString Log;
	void PostInitializeComponents() override { Super::PostInitializeComponents(); Log += GetOwner() ? "owned " : "free "; }
	void BeginPlay() override { Log += GetOwner() ? "owned" : "free"; }
};
