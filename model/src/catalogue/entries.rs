//! The entries of the catalogue. `docs/rules.md` is generated from them.

catalogue! {
    DelegationOrder "delegation.order" "ClassLoader.loadClass"
        "A loader tries its sources in order, by default its parent and then its own path, and takes the first class found."
    DelegationFindLoaded "delegation.find-loaded" "ClassLoader.loadClass"
        "Before it looks anywhere else, a loader returns the class that the JVM has recorded for it."
    DelegationPathOrder "delegation.path-order" "URLClassLoader"
        "A loader reads its path at each lookup, and defines a class from the first jar that has it."
    DelegationBootstrap "delegation.bootstrap" "JVMS §5.3.1"
        "The bootstrap loader searches the platform's classes and its own path, and asks no other loader."
    DelegationSystemLoader "delegation.system-loader" "ClassLoader.getSystemClassLoader"
        "The loader that java.system.class.loader names takes the application loader's place as the system loader."
    DelegationResolveClass "delegation.resolve-class" "ClassLoader.resolveClass"
        "resolveClass links the class."

    LoadingInitiating "loading.initiating" "JVMS §5.3.2"
        "The JVM records the loader that it asked as an initiating loader of the class that comes back."
    LoadingTimeInvariance "loading.time-invariance" "JVMS §5.3.2"
        "A loader that is recorded for a name is not asked for that name again."
    LoadingAnswer "loading.answer" "JVMS §5.3.2"
        "Loading fails if the loader returns null or a class of another name."
    LoadingNotFound "loading.not-found" "JVMS §5.3"
        "When the JVM needs a class for itself, a ClassNotFoundException becomes a NoClassDefFoundError."
    LoadingAbrupt "loading.abrupt" "JVMS §5.3.2"
        "Whatever else a loader throws reaches the program as it is."
    LoadingArray "loading.array" "JVMS §5.3.3"
        "The JVM makes an array class itself, and its defining loader is that of its element type."

    VisibilityDefiningLoader "visibility.defining-loader" "JVMS §5.3"
        "A class sees other classes through its defining loader, whichever loader was asked for it."

    UniquenessIdentity "uniqueness.identity" "JVMS §5.3"
        "A class is its name together with its defining loader, so two loaders make two classes of one name."
    UniquenessDefinition "uniqueness.definition" "JVMS §5.3.5"
        "A loader that is recorded for a name cannot get a second class of that name."
    UniquenessCast "uniqueness.cast" "JVMS §6.5"
        "Casts, instanceof and exception handlers compare classes, not names."

    DerivationJavaPackage "derivation.java-package" "ClassLoader.defineClass"
        "A user-defined loader cannot define a class in a java package."
    DerivationSealedPackage "derivation.sealed-package" "JAR File Specification"
        "All classes of a sealed package come from one jar."
    DerivationFormat "derivation.format" "JVMS §5.3.5"
        "Bytes that are not a well-formed class file give a ClassFormatError."
    DerivationVersion "derivation.version" "JVMS §5.3.5"
        "A class file of a version that the release does not support gives an UnsupportedClassVersionError."
    DerivationName "derivation.name" "JVMS §5.3.5"
        "A class file for another name than the one wanted gives a NoClassDefFoundError."
    DerivationSuperclass "derivation.superclass" "JVMS §5.3.5"
        "Deriving a class loads its superclass through the defining loader."
    DerivationSuperinterfaces "derivation.superinterfaces" "JVMS §5.3.5"
        "Deriving a class loads its superinterfaces through the defining loader, in order."
    DerivationCircularity "derivation.circularity" "JVMS §5.3.5"
        "A class that is its own supertype gives a ClassCircularityError."
    DerivationSuperclassKind "derivation.superclass-kind" "JVMS §5.3.5"
        "A superclass cannot be an interface."
    DerivationSuperinterfaceKind "derivation.superinterface-kind" "JVMS §5.3.5"
        "A superinterface cannot be a class."
    DerivationSupertypeAccess "derivation.supertype-access" "JVMS §5.3.5"
        "A class's direct supertypes must be accessible to it."
    DerivationFinalClass "derivation.final-class" "JVMS §5.3.5"
        "A final class has no subclass."
    DerivationFinalMethod "derivation.final-method" "JVMS §5.3.5"
        "A final method cannot be overridden."
    DerivationSealed "derivation.sealed" "JVMS §5.3.5"
        "A direct subtype of a sealed type is one that it permits, in its module, and public or in its run-time package."

    ConstraintField "constraint.field" "JVMS §5.4.3.2"
        "Resolving a field makes the loaders of the referring and the declaring class agree on its type."
    ConstraintMethod "constraint.method" "JVMS §5.4.3.3"
        "Resolving a method makes the loaders of the referring and the declaring class agree on the types in its descriptor."
    ConstraintInterfaceMethod "constraint.interface-method" "JVMS §5.4.3.4"
        "Resolving an interface method makes the loaders of the referring and the declaring type agree on the types in its descriptor."
    ConstraintOverride "constraint.override" "JVMS §5.4.2"
        "Preparing a class makes its loader agree with that of each method that it overrides, on the types in the descriptor."
    ConstraintImplementation "constraint.implementation" "JVMS §5.4.2"
        "Preparing a class makes a superinterface's loader agree with that of the inherited method that is selected for each of its methods."
    ConstraintArray "constraint.array" "JVMS §5.4.2"
        "A constraint on an array type is a constraint on its element type."
    ConstraintImmediate "constraint.immediate" "JVMS §5.3.4"
        "A constraint that the recorded classes already violate is refused with a LinkageError."
    ConstraintDeferred "constraint.deferred" "JVMS §5.3.4"
        "A constraint loads nothing, and a later load that would violate it fails with a LinkageError and is not recorded."
    ConstraintTransitive "constraint.transitive" "JVMS §5.3.4"
        "Constraints on one name are transitive."
    ConstraintReleased "constraint.released" "JLS §12.7"
        "A class that has been unloaded no longer binds the loaders that had to agree on it."

    LinkingSupertypes "linking.supertypes" "JVMS §5.4"
        "A class's superclass and superinterfaces are linked before it is."
    LinkingBeforeInitialization "linking.before-initialization" "JVMS §5.4"
        "A class is verified and prepared before it is initialised."
    LinkingLazyErrors "linking.lazy-errors" "JVMS §5.4"
        "A reference that cannot be resolved fails where the program uses it, and not before."

    VerificationCode "verification.code" "JVMS §4.10.1"
        "Code that is ill-typed whatever its class names stand for gives a VerifyError."
    VerificationAssignable "verification.assignable" "JVMS §4.10.1.2"
        "Where a value of one class stands for another, the verifier loads both and requires a subclass."
    VerificationInterface "verification.interface" "JVMS §4.10.1.2"
        "The verifier lets any class stand for an interface, and loads only the interface."
    VerificationProtected "verification.protected" "JVMS §4.10.1.8"
        "A protected member of a superclass in another run-time package is used only through the class's own type."
    VerificationSticky "verification.sticky" "JVMS §5.4.1"
        "A verification that failed with a LinkageError fails the same way ever after."

    ResolutionSticky "resolution.sticky" "JVMS §5.4.3"
        "A reference whose resolution failed with a LinkageError fails the same way ever after."
    ResolutionTransient "resolution.transient" "JVMS §5.4.3"
        "A resolution that failed with anything but a LinkageError is tried again."
    ResolutionNull "resolution.null" "JVMS §6.5"
        "A cast or instanceof on null resolves nothing."
    ResolutionField "resolution.field" "JVMS §5.4.3.2"
        "A field is looked up in the named class, its superinterfaces and then its superclass, or is a NoSuchFieldError."
    ResolutionMethod "resolution.method" "JVMS §5.4.3.3"
        "A method is looked up in the named class, its superclasses and then its superinterfaces, or is a NoSuchMethodError."
    ResolutionInterfaceMethod "resolution.interface-method" "JVMS §5.4.3.4"
        "An interface method is looked up in the named interface, Object and then its superinterfaces, or is a NoSuchMethodError."
    ResolutionMethodForm "resolution.method-form" "JVMS §5.4.3.3"
        "A method reference must name a class, and an interface method reference an interface."
    ResolutionStatic "resolution.static" "JVMS §6.5"
        "An instruction for a static member refuses an instance member, and the reverse."
    ResolutionFinalField "resolution.final-field" "JVMS §6.5"
        "Only an initialiser of the declaring class writes a final field."
    ResolutionInstantiation "resolution.instantiation" "JVMS §6.5"
        "An interface or an abstract class cannot be instantiated."
    ResolutionMethodType "resolution.method-type" "JVMS §5.4.3.5"
        "Resolving a method type resolves every class in its descriptor."
    ResolutionMethodHandle "resolution.method-handle" "JVMS §5.4.3.5"
        "Resolving a method handle resolves its member, with the member's constraints, and every class in its type."

    AccessClass "access.class" "JVMS §5.4.4"
        "A class that is not public, or an array of one, is accessible only in its run-time package."
    AccessRuntimePackage "access.runtime-package" "JVMS §5.3"
        "A run-time package is a package name together with a defining loader."
    AccessPackage "access.package" "JVMS §5.4.4"
        "A member with package access is accessible only in its class's run-time package."
    AccessProtected "access.protected" "JVMS §5.4.4"
        "Outside its run-time package, a protected member is accessible only to subclasses, through a related class."
    AccessPrivate "access.private" "JVMS §5.4.4"
        "A private member is accessible only to its class and that class's nestmates."
    AccessNest "access.nest" "JVMS §5.4.4"
        "Classes are nestmates if they have one nest host, which is in their run-time package and lists them."

    SelectionOverride "selection.override" "JVMS §5.4.6"
        "A call on an object runs the overriding method that is nearest to the object's class."
    SelectionPrivate "selection.private" "JVMS §5.4.5"
        "A private method neither overrides nor is overridden."
    SelectionPackage "selection.package" "JVMS §5.4.5"
        "A method with package access is overridden only from its run-time package."
    SelectionTransitive "selection.transitive" "JVMS §5.4.5"
        "A method overrides whatever is overridden by a method between the two that it overrides."
    SelectionDefault "selection.default" "JVMS §5.4.6"
        "If no class supplies a method, the one maximally-specific superinterface method with a body is selected."
    SelectionConflict "selection.conflict" "JVMS §6.5"
        "Rival default methods give an IncompatibleClassChangeError when they are called."
    SelectionAbstract "selection.abstract" "JVMS §6.5"
        "A call that selects an abstract method, or none, gives an AbstractMethodError."
    SelectionReceiver "selection.receiver" "JVMS §6.5"
        "An interface call on an object that does not implement the interface gives an IncompatibleClassChangeError."
    SelectionPublic "selection.public" "JVMS §6.5"
        "An interface call that selects a protected or package method gives an IllegalAccessError."
    SelectionSuper "selection.super" "JVMS §6.5"
        "A super call selects from the direct superclass, whatever the object's class."

    InitializationTrigger "initialization.trigger" "JVMS §5.5"
        "Creating an instance, calling a static method and using a static field initialise a class."
    InitializationDeclaring "initialization.declaring" "JVMS §5.5"
        "A static member initialises the class that declares it, not the class that the reference names."
    InitializationOnce "initialization.once" "JVMS §5.5"
        "A class is initialised at most once."
    InitializationRecursive "initialization.recursive" "JVMS §5.5"
        "A request to initialise a class that the thread is already initialising returns at once."
    InitializationConstants "initialization.constants" "JVMS §5.5"
        "Static constants have their values before any supertype or the initialiser runs."
    InitializationSuperclass "initialization.superclass" "JVMS §5.5"
        "A class's superclass is initialised before it."
    InitializationSuperinterfaces "initialization.superinterfaces" "JVMS §5.5"
        "After the superclass come the superinterfaces that declare an instance method with a body, depth first."
    InitializationInterface "initialization.interface" "JLS §12.4.1"
        "Initialising an interface initialises none of its superinterfaces."
    InitializationWrapping "initialization.wrapping" "JVMS §5.5"
        "An initialiser's exception becomes an ExceptionInInitializerError, unless it is an Error."
    InitializationErroneous "initialization.erroneous" "JVMS §5.5"
        "After its initialisation has failed, every attempt to initialise a class gives a NoClassDefFoundError."

    UnloadingUnreachable "unloading.unreachable" "JLS §12.7"
        "A class that nothing reachable holds may be unloaded."
    UnloadingLoader "unloading.loader" "JLS §12.7"
        "A loader holds every class that it defined."
    UnloadingInitiated "unloading.initiated" "JVMS §5.3.2"
        "A loader holds every class for which it is recorded as an initiating loader."
    UnloadingParent "unloading.parent" "ClassLoader.getParent"
        "A loader holds its parent."
    UnloadingClass "unloading.class" "Class.getClassLoader"
        "A class holds its defining loader, and an array class its component type."
    UnloadingStatics "unloading.statics" "JLS §12.6.1"
        "A class holds the values of its static fields."
    UnloadingInstance "unloading.instance" "JLS §12.6.1"
        "An object holds its class and the values of its fields."

    InterfacesFirst "hotspot.interfaces-first" "JVMS §5.3.5" [8, 11, 17, 21, 25]
        "Superinterfaces are loaded before the superclass, and all are loaded before any is checked for access."
    LateDuplicateCheck "hotspot.late-duplicate-check" "JVMS §5.3.5" [8, 11, 17, 21, 25]
        "A duplicate definition is noticed only after its supertypes have been loaded and checked."
    LateFormatCheck "hotspot.late-format-check" "JVMS §5.3.5" [8, 11, 17, 21, 25]
        "The version and the name are checked, and the superinterfaces are loaded, before the rest of the class file is read."
    RefusesMinorVersions "hotspot.refuses-minor-versions" "JVMS §4.1" [11]
        "A class file of a major version above 45 is refused unless its minor version is 0."
    OakCodeLayout "hotspot.oak-code-layout" "JVMS §4.7.3" [8, 11]
        "Code in a class file older than version 45.3 is read in an older layout, so the specified one gives a ClassFormatError."
    FinalBindsInterfaces "hotspot.final-binds-interfaces" "JVMS §5.3.5" [8, 11, 17, 21, 25]
        "An interface that declares a final method of Object is refused when it is derived, as a class would be."
    FinalIsVerifyError "hotspot.final-is-verify-error" "JVMS §5.3.5" [8, 11]
        "Extending a final class or overriding a final method gives a VerifyError, as older editions had it."
    ResolveClassIsEmpty "hotspot.resolve-class-is-empty" "ClassLoader.resolveClass" [8, 11, 17, 21, 25]
        "resolveClass does nothing."
    TrustsBootstrap "hotspot.trusts-bootstrap" "JVMS §5.4.1" [8, 11, 17, 21, 25]
        "Classes of the bootstrap loader are not verified."
    ArraysPassAsInterfaces "hotspot.arrays-pass-as-interfaces" "JVMS §4.10.1.2" [8]
        "From class-file version 50, the verifier lets an array stand for any interface."
    GuardsNamesakeConstructor "hotspot.guards-namesake-constructor" "JVMS §4.10.1.8" [8, 11, 17, 21, 25]
        "The verifier applies the protected check to the constructor of a class that merely has a superclass's name."
    RetriesVerification "hotspot.retries-verification" "JVMS §5.4.1" [8, 11, 17, 21, 25]
        "A verification that failed is tried again, and succeeds once the missing class is there."
    ErroneousBlocksLinking "hotspot.erroneous-blocks-linking" "JVMS §5.4" [8]
        "Linking a class gives a NoClassDefFoundError if the initialisation of a direct supertype has failed."
    TableConstraints "hotspot.table-constraints" "JVMS §5.4.2" [8, 11, 17, 21, 25]
        "Preparation constrains only the methods that fill a class's dispatch tables, so an interface's overriding methods wait for a class that implements it."
    SkipsMetConstraints "hotspot.skips-met-constraints" "JVMS §5.3.4" [11, 17, 21, 25]
        "No constraint is recorded between two loaders that already have the same class, so none outlasts the collection of either."
    StaysBound "hotspot.stays-bound" "JVMS §5.3.4" [8, 11, 17, 21, 25]
        "Loaders that must agree on a name stay bound to a living class after the only one that had loaded it is collected."
    RetriesMemberResolution "hotspot.retries-member-resolution" "JVMS §5.4.3" [8, 11, 17, 21, 25]
        "A field or method reference that was refused is tried again, and succeeds once the conflicting class is unloaded."
    LateFieldConstraint "hotspot.late-field-constraint" "JVMS §5.4.3.2" [8, 11, 17, 21, 25]
        "A field's constraint is imposed only after the instruction's own checks and the initialisation of the field's class."
    ErrorStubs "hotspot.error-stubs" "JVMS §5.4.3.3" [8, 11, 17, 21, 25]
        "A type with default methods counts as declaring each interface method for which it inherits no single body, so constraints bind its loader and not the interface's."
    ConstrainsStubs "hotspot.constrains-stubs" "JVMS §5.4.2" [8]
        "Preparing a class that has default methods ties its loader to an interface's even for a method for which it inherits no single body."
    ConstrainsPrivateMethods "hotspot.constrains-private-methods" "JVMS §5.4.2" [8]
        "Preparation takes an interface's private instance method for one that the class implements."
    StaleTables "hotspot.stale-tables" "JVMS §5.4.6" [8, 11, 17, 21, 25]
        "A private or static method can keep a call from finding the default method of the same name and descriptor."
    HandleLinksClass "hotspot.handle-links-class" "JVMS §5.4.3.5" [8, 11, 17, 21, 25]
        "Resolving a method handle links the class that it names, and fails if that fails."
    LibraryChecksHandles "hotspot.library-checks-handles" "JVMS §5.4.3.5" [8, 11, 17, 21, 25]
        "A method handle is refused unless the member's own loader gives the same classes for its type, and only then is access checked to a field, or to the method that a special handle selects."
    HandleWrapsChecked "hotspot.handle-wraps-checked" "JVMS §5.4.3.5" [8, 11]
        "A checked exception from the member's own loader, when it is asked for a method handle's type, becomes a PrivilegedActionException."
    HandleSkipsFieldType "hotspot.handle-skips-field-type" "JVMS §5.4.3.5" [8, 11, 17, 21, 25]
        "A method handle on a field resolves even if the field's type is not accessible."
    NarrowsProtectedHandles "hotspot.narrows-protected-handles" "JVMS §5.4.3.5" [8, 11, 17, 21, 25]
        "A method handle may name a protected instance member of another run-time package through a superclass."
    HandleKindIsIncompatible "hotspot.handle-kind-is-incompatible" "JVMS §5.4.3.5" [11, 17, 21, 25]
        "A method handle that is wrong about whether its method is static, or makes a special call past the direct superinterfaces, gives an IncompatibleClassChangeError."
    HandleTypeFirst "hotspot.handle-type-first" "JVMS §5.4.3.5" [8]
        "A method handle's type is resolved before its member."
    HandleErrorsAreAccessErrors "hotspot.handle-errors-are-access-errors" "JVMS §5.4.3.5" [8]
        "A linkage error in resolving a method handle's member becomes an IllegalAccessError, unless the member is missing or abstract."
    NestHostErrors "hotspot.nest-host-errors" "JVMS §5.4.4" [11]
        "A nest host that cannot be resolved, or does not list the class or cannot resolve it, is an error, as the edition for 11 had it."
    IgnoresStaticCallForm "hotspot.ignores-static-call-form" "JVMS §5.4.3.3" [8]
        "A static or special call may name a class as an interface, or an interface as a class."
    OldFinalWrites "hotspot.old-final-writes" "JVMS §6.5" [8, 11, 17, 21, 25]
        "Up to class-file version 52, any method of the declaring class may write a final field."
    NoPrivateInterfaceCalls "hotspot.no-private-interface-calls" "JVMS §6.5" [8]
        "An interface call of a private method gives an IncompatibleClassChangeError, as the edition for 8 had it."
    InterfaceCallSelectsPrivate "hotspot.interface-call-selects-private" "JVMS §5.4.6" [8]
        "An interface call selects a private method of the object's class, and so gives an IllegalAccessError, as the edition for 8 had it."
    NullCheckFirst "hotspot.null-check-first" "JVMS §6.5" []
        "In compiled code, as under -Xcomp, a call on null gives a NullPointerException before its reference is resolved."
    FoldsFinalFields "hotspot.folds-final-fields" "JVMS §5.4.3.2" []
        "Compiled code, as under -Xcomp, can read a static final field without imposing the field's constraint."
    ConflictIsAbstract "hotspot.conflict-is-abstract" "JVMS §6.5" [11, 17, 21]
        "An interface call that meets rival default methods gives an AbstractMethodError."
}
