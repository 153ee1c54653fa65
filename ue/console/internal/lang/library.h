// The part of Unreal's library that the reader's C++ can call, and that can itself be written in C++. It follows the
// documented behaviour, and is run by the interpreter as any other code is. cpp_builtins.go has what it stands on.
// A struct with no data here adds functions to the engine's type of that name.

const int32 INDEX_NONE = -1, MAX_int32 = 2147483647, MAX_uint8 = 255, MAX_uint16 = 65535;
const float PI = 3.14159265f, UE_PI = PI, UE_TWO_PI = 2 * PI, UE_HALF_PI = PI / 2, MAX_flt = 3.402823466e+38f;
const float SMALL_NUMBER = 1e-8f, KINDA_SMALL_NUMBER = 1e-4f, BIG_NUMBER = 3.4e+38f;
const float UE_SMALL_NUMBER = SMALL_NUMBER, UE_KINDA_SMALL_NUMBER = KINDA_SMALL_NUMBER, UE_BIG_NUMBER = BIG_NUMBER;
const FName NAME_None;

bool IsValid(auto Object) { return Object != nullptr; }
bool ensure(bool bHolds) { return bHolds; }
bool ensureAlways(bool bHolds) { return bHolds; }
bool ensureMsgf(bool bHolds, auto Format, auto A = 0, auto B = 0, auto C = 0, auto D = 0) { return bHolds; }
bool ensureAlwaysMsgf(bool bHolds, auto Format, auto A = 0, auto B = 0, auto C = 0, auto D = 0) { return bHolds; }
bool LIKELY(bool bHolds) { return bHolds; }
bool UNLIKELY(bool bHolds) { return bHolds; }
float UE_REAL_TO_FLOAT(float X) { return X; }
auto MoveTemp(auto X) { return X; }
auto ToRawPtr(auto X) { return X; }
auto GetValid(auto X) { return X; }
void Swap(auto& A, auto& B) { auto Old = A; A = B; B = Old; }
FString GetNameSafe(auto Object) { return Object ? Object->GetName() : "None"; }
FString TEXTVIEW(FString Text) { return Text; }
FString ANSITEXTVIEW(FString Text) { return Text; }
FString INVTEXT(FString Text) { return Text; }
FString LOCTEXT(FString Key, FString Text) { return Text; }
FString NSLOCTEXT(FString Space, FString Key, FString Text) { return Text; }
bool IsRunningDedicatedServer() { return GetWorld()->GetNetMode() == NM_DedicatedServer; }

namespace FMath
{
	auto Min(auto A, auto B) { return A < B ? A : B; }
	auto Max(auto A, auto B) { return A < B ? B : A; }
	auto Clamp(auto X, auto Low, auto High) { X = Max(Min(X, High), Low); return X; }
	auto Abs(auto X) { return X < 0 ? -X : X; }
	auto Sign(auto X) { return X - X + (X > 0) - (X < 0); }
	auto Square(auto X) { return X * X; }
	auto Lerp(auto A, auto B, auto Alpha) { return A + (B - A) * Alpha; }
	int32 TruncToInt(auto X) { return X; }
	int32 FloorToInt(auto X) { return FMath::FloorToFloat(X); }
	int32 CeilToInt(auto X) { return FMath::CeilToFloat(X); }
	int32 RoundToInt(auto X) { return FMath::FloorToFloat(X + 0.5); }
	int32 FloorToInt32(auto X) { return FloorToInt(X); }
	int32 CeilToInt32(auto X) { return CeilToInt(X); }
	int32 RoundToInt32(auto X) { return RoundToInt(X); }
	float RoundToFloat(auto X) { return FMath::FloorToFloat(X + 0.5); }
	float Frac(auto X) { return X - FMath::FloorToFloat(X); }
	bool IsNearlyZero(auto X, float Tolerance = SMALL_NUMBER) { return Abs(X) <= Tolerance; }
	bool IsNearlyEqual(auto A, auto B, float Tolerance = SMALL_NUMBER) { return Abs(A - B) <= Tolerance; }
	bool IsWithin(auto X, auto Low, auto High) { return X >= Low && X < High; }
	bool IsWithinInclusive(auto X, auto Low, auto High) { return X >= Low && X <= High; }
	auto DegreesToRadians(auto X) { return X * (PI / 180); }
	auto RadiansToDegrees(auto X) { return X * (180 / PI); }
	float UnwindDegrees(float X) { return X > 180 || X < -180 ? FRotator::NormalizeAxis(X) : X; }
	float FRandRange(float Low, float High) { return Low + (High - Low) * FMath::FRand(); }
	float RandRange(float Low, float High) { return FRandRange(Low, High); }
	int32 RandRange(int32 Low, int32 High) { return Min(High, Low + TruncToInt((High - Low + 1) * FMath::FRand())); }
	bool RandBool() { return FMath::FRand() < 0.5f; }
	auto FInterpTo(auto From, auto To, float Dt, float Speed)
	{
		return Speed > 0 ? Lerp(From, To, Clamp(Dt * Speed, 0, 1)) : To;
	}
	auto VInterpTo(auto From, auto To, float Dt, float Speed) { return FInterpTo(From, To, Dt, Speed); }
	float FInterpConstantTo(float From, float To, float Dt, float Speed)
	{
		return From + Clamp(To - From, -Dt * Speed, Dt * Speed);
	}
	float GetMappedRangeValueClamped(FVector2D In, FVector2D Out, float X)
	{
		return Lerp(Out.X, Out.Y, Clamp((X - In.X) / (In.Y - In.X), 0, 1));
	}
}

struct TArray
{
	bool IsEmpty() { return Num() == 0; }
	bool IsValidIndex(int32 Index) { return Index >= 0 && Index < Num(); }
	auto& Last(int32 FromEnd = 0) { return (*this)[Num() - 1 - FromEnd]; }
	auto& Top() { return Last(); }
	int32 Insert(auto Item, int32 Index) { InsertDefaulted(Index); (*this)[Index] = Item; return Index; }
	int32 Add(auto Item) { return Insert(Item, Num()); }
	int32 Emplace(auto Item) { return Add(Item); }
	void Push(auto Item) { Add(Item); }
	auto& Add_GetRef(auto Item) { Add(Item); return Last(); }
	auto& Emplace_GetRef(auto Item) { return Add_GetRef(Item); }
	int32 AddDefaulted(int32 Count = 1) { InsertDefaulted(Num(), Count); return Num() - Count; }
	int32 AddZeroed(int32 Count = 1) { return AddDefaulted(Count); }
	auto& AddDefaulted_GetRef() { AddDefaulted(); return Last(); }
	int32 AddUnique(auto Item) { int32 Index = Find(Item); return Index != INDEX_NONE ? Index : Add(Item); }
	void Append(auto Others) { for (auto& Item : Others) Add(Item); }
	void Init(auto Item, int32 Count) { Empty(); while (Num() < Count) Add(Item); }
	void SetNum(int32 Count, auto Shrink = 0)
	{
		if (Count < Num()) RemoveAt(Count, Num() - Count); else AddDefaulted(Count - Num());
	}
	void SetNumZeroed(int32 Count) { SetNum(Count); }
	void Reserve(int32 Count) {}
	void Shrink() {}
	auto Pop(auto Shrink = 0) { auto Item = Last(); RemoveAt(Num() - 1); return Item; }
	void RemoveAtSwap(int32 Index) { this->Swap(Index, Num() - 1); RemoveAt(Num() - 1); }
	int32 IndexOfByPredicate(auto Matches)
	{
		for (int32 Index = 0; Index < Num(); ++Index) if (Matches((*this)[Index])) return Index;
		return INDEX_NONE;
	}
	int32 Find(auto Item) { return IndexOfByPredicate([&](auto& Other) { return Other == Item; }); }
	bool Find(auto Item, int32& Index) { Index = Find(Item); return Index != INDEX_NONE; }
	int32 IndexOfByKey(auto Key) { return Find(Key); }
	bool Contains(auto Item) { return Find(Item) != INDEX_NONE; }
	bool ContainsByPredicate(auto Matches) { return IndexOfByPredicate(Matches) != INDEX_NONE; }
	auto FindByPredicate(auto Matches)
	{
		int32 Index = IndexOfByPredicate(Matches); return Index < 0 ? nullptr : &(*this)[Index];
	}
	auto FindByKey(auto Key) { int32 Index = Find(Key); return Index < 0 ? nullptr : &(*this)[Index]; }
	auto FilterByPredicate(auto Matches)
	{
		auto Kept = *this; Kept.RemoveAll([&](auto& Item) { return !Matches(Item); }); return Kept;
	}
	int32 RemoveAll(auto Matches)
	{
		int32 Before = Num();
		for (int32 Index = Before - 1; Index >= 0; --Index) if (Matches((*this)[Index])) RemoveAt(Index);
		return Before - Num();
	}
	int32 Remove(auto Item) { return RemoveAll([&](auto& Other) { return Other == Item; }); }
	int32 RemoveSingle(auto Item) { int32 Index = Find(Item); if (Index >= 0) RemoveAt(Index); return Index >= 0; }
	int32 RemoveSingleSwap(auto Item)
	{
		int32 Index = Find(Item); if (Index >= 0) RemoveAtSwap(Index); return Index >= 0;
	}
	int32 RemoveSwap(auto Item) { int32 Count = 0; while (RemoveSingleSwap(Item)) ++Count; return Count; }
	void Sort(auto IsBefore)
	{
		for (int32 Next = 1; Next < Num(); ++Next)
			for (int32 At = Next; At > 0 && IsBefore((*this)[At], (*this)[At - 1]); --At) this->Swap(At, At - 1);
	}
	void Sort() { Sort([](auto& A, auto& B) { return A < B; }); }
	void StableSort(auto IsBefore) { Sort(IsBefore); }
};

// FName, FText and FGameplayTag have these too.
struct FString
{
	static FString FromInt(int32 Number) { return LexToString(Number); }
	static FString SanitizeFloat(double Number) { return LexToString(Number); }
	FString ToString() { return *this; }
	FName GetTagName() { return *this; }
	bool IsEmpty() { return Len() == 0; }
	bool IsNone() { return IsEmpty() || *this == "None"; }
	bool IsValid() { return !IsNone(); }
	bool MatchesTagExact(FName Other) { return !IsNone() && *this == Other; }
	bool MatchesTag(FName Other) { return MatchesTagExact(Other) || StartsWith(Other + "."); }
	void Empty() { *this = ""; }
	void Reset() { *this = ""; }
	void Append(FString More) { *this += More; }
};
namespace FText
{
	FString FromString(FString Text) { return Text; }
	FString FromName(FName Name) { return Name; }
	FString GetEmpty() { return ""; }
}
namespace FGameplayTag
{
	const FName EmptyTag;
	FName RequestGameplayTag(FName Name, bool bMustExist = true) { return Name; }
}

// TObjectPtr and TSubclassOf have these too.
struct TWeakObjectPtr
{
	auto Get() { return *this != nullptr ? *this : nullptr; }
	bool IsValid() { return *this != nullptr; }
	bool IsNull() { return *this == nullptr; }
	void Reset() { *this = nullptr; }
};

struct FVector
{
	static const FVector ZeroVector{0, 0, 0}, OneVector{1, 1, 1};
	static const FVector ForwardVector{1, 0, 0}, RightVector{0, 1, 0}, UpVector{0, 0, 1}, DownVector{0, 0, -1};
	FVector(float All) { X = Y = Z = All; }
	static float Dist(FVector A, FVector B) { return (A - B).Size(); }
	static float Distance(FVector A, FVector B) { return (A - B).Size(); }
	static float DistSquared(FVector A, FVector B) { return (A - B).SizeSquared(); }
	static float Dist2D(FVector A, FVector B) { return (A - B).Size2D(); }
	static float DotProduct(FVector A, FVector B) { return A.Dot(B); }
	static FVector CrossProduct(FVector A, FVector B) { return A ^ B; }
	float operator|(FVector B) { return Dot(B); }
	FVector operator^(FVector B) { return FVector(Y * B.Z - Z * B.Y, Z * B.X - X * B.Z, X * B.Y - Y * B.X); }
	FVector operator*(FVector B) { return FVector(X * B.X, Y * B.Y, Z * B.Z); }
	float Length() { return Size(); }
	float Size2D() { return FVector(X, Y, 0).Size(); }
	float SizeSquared2D() { return X * X + Y * Y; }
	FVector GetSafeNormal2D() { return FVector(X, Y, 0).GetSafeNormal(); }
	bool Normalize() { if (SizeSquared() <= SMALL_NUMBER) return false; *this = GetSafeNormal(); return true; }
	bool IsNearlyZero(float By = KINDA_SMALL_NUMBER)
	{
		return FMath::Abs(X) <= By && FMath::Abs(Y) <= By && FMath::Abs(Z) <= By;
	}
	bool Equals(FVector B, float By = KINDA_SMALL_NUMBER) { return (*this - B).IsNearlyZero(By); }
	FRotator Rotation() { return FRotator(FMath::Atan2(Z, Size2D()) * 180 / PI, FMath::Atan2(Y, X) * 180 / PI, 0); }
	FString ToString() { return FString::Printf("X=%.3f Y=%.3f Z=%.3f", X, Y, Z); }
	void ApplyTo(auto Actor) { Actor->Location = *this; } // ApplyTo is what SpawnActor does with an argument
};

struct FRotator
{
	static const FRotator ZeroRotator{0, 0, 0};
	FRotator(float All) { Pitch = Yaw = Roll = All; }
	static float ClampAxis(float Angle) { Angle = FMath::Fmod(Angle, 360); return Angle < 0 ? Angle + 360 : Angle; }
	static float NormalizeAxis(float Angle) { Angle = ClampAxis(Angle); return Angle > 180 ? Angle - 360 : Angle; }
	FRotator operator+(FRotator B) { return FRotator(Pitch + B.Pitch, Yaw + B.Yaw, Roll + B.Roll); }
	FRotator operator-(FRotator B) { return FRotator(Pitch - B.Pitch, Yaw - B.Yaw, Roll - B.Roll); }
	FRotator operator*(float By) { return FRotator(Pitch * By, Yaw * By, Roll * By); }
	FRotator GetNormalized() { return FRotator(NormalizeAxis(Pitch), NormalizeAxis(Yaw), NormalizeAxis(Roll)); }
	void Normalize() { *this = GetNormalized(); }
	bool IsNearlyZero(float By = KINDA_SMALL_NUMBER)
	{
		FRotator R = GetNormalized();
		return FVector(R.Pitch, R.Yaw, R.Roll).IsNearlyZero(By);
	}
	bool Equals(FRotator B, float By = KINDA_SMALL_NUMBER) { return (*this - B).IsNearlyZero(By); }
	FString ToString() { return FString::Printf("P=%f Y=%f R=%f", Pitch, Yaw, Roll); }
	void ApplyTo(auto Actor) { Actor->Rotation = *this; }
};

struct FTransform
{
	FRotator Rotation;
	FVector Translation;
	static const FTransform Identity{};
	FTransform() {}
	FTransform(FVector At) { Translation = At; }
	FTransform(FRotator Facing, FVector At = FVector::ZeroVector) { Rotation = Facing; Translation = At; }
	FVector GetLocation() { return Translation; }
	FVector GetTranslation() { return Translation; }
	FRotator Rotator() { return Rotation; }
	void SetLocation(FVector At) { Translation = At; }
	void ApplyTo(auto Actor) { Rotation.ApplyTo(Actor); Translation.ApplyTo(Actor); }
};

struct FActorSpawnParameters
{
	AActor* Owner;
	APawn* Instigator;
	void ApplyTo(auto Actor) { Actor->Owner = Owner; Actor->Instigator = Instigator; }
};

struct FVector2D
{
	float X, Y;
	static const FVector2D ZeroVector{0, 0};
	FVector2D operator+(FVector2D B) { return FVector2D(X + B.X, Y + B.Y); }
	FVector2D operator-(FVector2D B) { return FVector2D(X - B.X, Y - B.Y); }
	FVector2D operator*(float By) { return FVector2D(X * By, Y * By); }
	float Size() { return FMath::Sqrt(X * X + Y * Y); }
};
struct FIntPoint { int32 X, Y; };
struct FIntVector { int32 X, Y, Z; };
struct FColor
{
	uint8 R, G, B, A = 255;
	static const FColor Black{0, 0, 0}, White{255, 255, 255}, Red{255, 0, 0}, Green{0, 255, 0}, Blue{0, 0, 255};
	static const FColor Yellow{255, 255, 0}, Cyan{0, 255, 255}, Magenta{255, 0, 255};
};
struct FLinearColor
{
	float R, G, B, A = 1;
	static const FLinearColor Black{0, 0, 0}, White{1, 1, 1}, Red{1, 0, 0}, Green{0, 1, 0}, Blue{0, 0, 1};
};

struct FGameplayAttributeData
{
	float BaseValue, CurrentValue;
	FGameplayAttributeData(float Value = 0) { BaseValue = CurrentValue = Value; }
	float GetBaseValue() { return BaseValue; }
	float GetCurrentValue() { return CurrentValue; }
	void SetBaseValue(float Value) { BaseValue = Value; }
	void SetCurrentValue(float Value) { CurrentValue = Value; }
};

struct FTimerHandle
{
	int32 Id;
	bool IsValid() { return Id != 0; }
	void Invalidate() { Id = 0; }
};

struct UObject
{
	FName GetFName() { return GetName(); }
	bool IsValidLowLevel() { return true; }
};

struct AActor
{
	FTransform GetActorTransform() { return FTransform(GetActorRotation(), GetActorLocation()); }
	FTransform GetTransform() { return GetActorTransform(); }
	FVector GetActorForwardVector() { return GetActorRotation().Vector(); }
	void AddActorWorldOffset(FVector By, bool bSweep = false) { SetActorLocation(GetActorLocation() + By); }
	void SetActorLocationAndRotation(FVector At, FRotator Facing) { SetActorLocation(At); SetActorRotation(Facing); }
	void SetHidden(bool bNewHidden) { bHidden = bNewHidden; }
	bool IsPendingKillPending() { return IsActorBeingDestroyed() || IsPendingKill(); }
};

struct AGameModeBase
{
	static const auto GameState = GetWorld()->GetGameState(); // a constant is worked out at each use
	auto GetGameState() { return GameState; }
};

struct ACharacter
{
	auto GetCharacterMovement() { return CharacterMovement; }
};

struct UActorComponent
{
	void RegisterComponent() {}
	auto GetNetMode() { return GetWorld()->GetNetMode(); }
	bool IsNetMode(auto Mode) { return GetNetMode() == Mode; }
	bool IsNetSimulating() { return GetIsReplicated() && GetOwnerRole() != ROLE_Authority; }
};

namespace UGameplayStatics
{
	void OpenLevel(auto Context, FString Map, bool bAbsolute = true, FString Options = "")
	{
		OpenLevel(Options.IsEmpty() ? Map : Map + "?" + Options);
	}
	auto GetGameState(auto Context) { return GetWorld()->GetGameState(); }
	auto GetGameMode(auto Context) { return GetWorld()->GetAuthGameMode(); }
	auto GetTimeSeconds(auto Context) { return GetWorld()->GetTimeSeconds(); }
	auto FinishSpawningActor(auto Actor, auto Transform) { if (Actor) Actor->FinishSpawning(Transform); return Actor; }
}

namespace UE::Net
{
	const FName NetGroupOwner = "NetGroupOwner", NetGroupReplay = "NetGroupReplay";
	const FName ToOwnerFilterHandle = "ToOwner", InvalidNetObjectFilterHandle = "None";
	const FName DefaultSpatialNetObjectPrioritizerHandle = "Default";
}

// A handle of Iris's is the object or the name that it stands for: see cpp_iris.go.
const FName ToOwnerFilterHandle = "ToOwner", InvalidNetObjectFilterHandle = "None";
namespace ENetFilterStatus { const bool Disallow = false, Allow = true; }
namespace EDependentObjectSchedulingHint { const int32 Default = 0; }
namespace UE::Net::EDependentObjectSchedulingHint { const int32 Default = 0; }
namespace UE::Net::ENetFilterStatus { const bool Disallow = false, Allow = true; }
namespace ENetObjectDeltaCompressionStatus { const bool Disallow = false, Allow = true; }
namespace UE::Net::ENetObjectDeltaCompressionStatus { const bool Disallow = false, Allow = true; }

namespace MatchState
{
	const FName EnteringMap = "EnteringMap", WaitingToStart = "WaitingToStart", InProgress = "InProgress";
	const FName WaitingPostMatch = "WaitingPostMatch", LeavingMap = "LeavingMap", Aborted = "Aborted";
}
