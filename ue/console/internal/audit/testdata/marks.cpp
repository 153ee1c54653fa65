#define SET_AND_SEND(Name, To) Name = To; MARK_PROPERTY_DIRTY_FROM_NAME(ThisClass, Name, this)

UCLASS() class APurse : public APawn
{
	UPROPERTY(Replicated) int32 Gold;
	UPROPERTY(Replicated) int32 Silver;
	UPROPERTY(Replicated) int32 Copper;
	UPROPERTY(Replicated) int32 Mint;
	UPROPERTY(Replicated) int32 Shadowed;
	UPROPERTY(Replicated) int32 Polled;
	UPROPERTY(Replicated) AActor* Holder;
	APurse() { NetDormancy = DORM_DormantAll; } // note dormant
	void BeginPlay() override { Stamp(); }
	void Stamp() { Mint = 1; }
	void Earn(int32 Shadowed)
	{
		Gold += 5; // mistake push-model
		Silver++;
		Copper = 0;
		Shadowed = 1;
		Polled = 1;
		Holder->CustomTimeDilation = 2;
	}
	void Flush() { MARK_PROPERTY_DIRTY_FROM_NAME(APurse, Silver, this); SET_AND_SEND(Copper, 1); }
	void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
	{
		Super::GetLifetimeReplicatedProps(OutLifetimeProps);
		FDoRepLifetimeParams Params;
		Params.bIsPushBased = true;
		DOREPLIFETIME_WITH_PARAMS_FAST(APurse, Gold, Params);
		DOREPLIFETIME_WITH_PARAMS_FAST(APurse, Silver, Params);
		DOREPLIFETIME_WITH_PARAMS_FAST(APurse, Copper, Params);
		DOREPLIFETIME_WITH_PARAMS_FAST(APurse, Mint, Params);
		DOREPLIFETIME_WITH_PARAMS_FAST(APurse, Shadowed, Params);
		DOREPLIFETIME_WITH_PARAMS_FAST(APurse, Holder, Params);
		DOREPLIFETIME(APurse, Polled);
		DOREPLIFETIME(APurse, Slots);
		DOREPLIFETIME(APurse, Untold);
	}

	UPROPERTY(Replicated) FSlots Slots;
	UPROPERTY(Replicated) FUntold Untold;
	FSlots Scratch;
	void Give() { Slots.Items.Add(FSlot()); } // mistake fast-array
	void Take() { Slots.Items.RemoveAt(0); } // mistake fast-array
	void Use() { Slots.Items[0].Count--; Slots.MarkArrayDirty(); } // mistake fast-array
	void Draft() { Scratch.Items.Add(FSlot()); FSlot Copy = Slots.Items[0]; Copy.Count = 1; }
	void GiveWell() { Slots.Append(); Slots.MarkItemDirty(Slots.Items.Last()); }
	void TakeWell() { Slots.Items.RemoveAt(0); Slots.Touch(); }
};

USTRUCT() struct FSlot : public FFastArraySerializerItem
{
	UPROPERTY() int32 Count;
	UPROPERTY(NotReplicated) int32 Seen;
	UPROPERTY() UObject* Item;
};
USTRUCT() struct FSlots : public FFastArraySerializer
{
	UPROPERTY() TArray<FSlot> Items;
	UPROPERTY() TMap<int32, int32> Index;
	bool NetDeltaSerialize(FNetDeltaSerializeInfo& Info);
	void Append() { Items.AddDefaulted(); }
	void Touch() { MarkArrayDirty(); }
	void Double() { for (FSlot& Slot : Items) Slot.Count *= 2; } // mistake fast-array
	void Look() { for (FSlot& Slot : Items) { Slot.Seen = 1; Slot.Item->Uses++; } Index.Add(1, 1); }
	void Copies() { for (FSlot Slot : Items) Slot.Count = 0; }
	void PostReplicatedAdd(const TArrayView<int32>& Added, int32 Size) { Tidy(); }
	void Tidy() { Items[0].Count = 0; }
	FSlot& Extend() { return Items.AddDefaulted_GetRef(); }
};
template<> struct TStructOpsTypeTraits<FSlots> : TStructOpsTypeTraitsBase2<FSlots> { enum { WithNetDeltaSerializer = true }; };
USTRUCT() struct FUntold : public FFastArraySerializer
{
	UPROPERTY() TArray<FSlot> Items;
	bool NetDeltaSerialize(FNetDeltaSerializeInfo& Info); // mistake fast-array-traits
};
