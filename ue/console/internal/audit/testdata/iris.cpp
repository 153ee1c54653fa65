// These are found only in a project that uses Iris.

UCLASS() class AMine : public AActor {
	virtual bool IsNetRelevantFor(const AActor* Viewer, const AActor* Target, const FVector& From) const override // mistake iris-relevancy
	{
		return Viewer == GetOwner();
	}
	virtual bool ReplicateSubobjects(UActorChannel* Channel, FOutBunch* Bunch, FReplicationFlags* Flags) override // mistake iris-subobjects
	{
		return Channel->ReplicateSubobject(Fuse, *Bunch, *Flags);
	}
	virtual void OnActorChannelOpen(FInBunch& Bunch, UNetConnection* Connection) override {} // note iris
	UPROPERTY() UObject* Fuse;
};

// The project sets priorities the new way too.
UCLASS() class ABoss : public AActor {
	virtual float GetNetPriority(const FVector& At) override { return 9; } // note iris
	virtual void BeginPlay() override { UE::Net::FReplicationSystemUtil::SetStaticPriority(this, 9); }
};

UCLASS() class APlain : public AActor {
	virtual bool IsNetRelevantFor(const AActor* Viewer, const AActor* Target, const FVector& From) const override
	{
		return Super::IsNetRelevantFor(Viewer, Target, From);
	}
};

class FScoreboard {
	float GetNetPriority() { return 1; }
};

USTRUCT() struct FAim {
	UPROPERTY() float Yaw;
	bool NetSerialize(FArchive& Ar, UPackageMap* Map, bool& bOk) { Ar << Yaw; return true; } // note iris
};
template<> struct TStructOpsTypeTraits<FAim> : TStructOpsTypeTraitsBase2<FAim> { enum { WithNetSerializer = true }; };
