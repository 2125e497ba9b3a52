; Installs for the current user, so it needs no administrator. windows.py defines VERSION, FILES, TARGET, ICON and KINDS.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "Goldsmith"
OutFile "${TARGET}"
InstallDir "$LOCALAPPDATA\Programs\Goldsmith"

!include "MUI2.nsh"
!include "LogicLib.nsh"
!include "${KINDS}"

!define WINDOW "$INSTDIR\goldsmith-window.exe"
!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Goldsmith"
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

!macro Associate SUFFIX TITLE IS_OWN
  WriteRegStr HKCU "${CLASSES}\Goldsmith.${SUFFIX}" "" "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\Goldsmith.${SUFFIX}\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "${CLASSES}\Goldsmith.${SUFFIX}\shell\open\command" "" '"${WINDOW}" "%1"'
  WriteRegStr HKCU "${CLASSES}\.${SUFFIX}\OpenWithProgids" "Goldsmith.${SUFFIX}" ""
  ReadRegStr $0 HKCR ".${SUFFIX}" ""
  ${If} ${IS_OWN} == 1
  ${AndIf} $0 == ""
    WriteRegStr HKCU "${CLASSES}\.${SUFFIX}" "" "Goldsmith.${SUFFIX}"
  ${EndIf}
!macroend

!macro Dissociate SUFFIX TITLE IS_OWN
  DeleteRegKey HKCU "${CLASSES}\Goldsmith.${SUFFIX}"
  DeleteRegValue HKCU "${CLASSES}\.${SUFFIX}\OpenWithProgids" "Goldsmith.${SUFFIX}"
  ReadRegStr $0 HKCU "${CLASSES}\.${SUFFIX}" ""
  ${If} $0 == "Goldsmith.${SUFFIX}"
    DeleteRegValue HKCU "${CLASSES}\.${SUFFIX}" ""
  ${EndIf}
!macroend

; Windows does not delete a program that is running, which tells us that it is.
!macro RemoveProgram
  ${Do}
    ClearErrors
    Delete "${WINDOW}"
    Delete "$INSTDIR\goldsmith.exe"
    ${IfNot} ${Errors}
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL "Close Goldsmith first." /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
  RMDir /r "$INSTDIR\_internal"
!macroend

!macro RefreshAssociations
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FILES}"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Goldsmith.lnk" "${WINDOW}"
  !insertmacro EachKind Associate
  !insertmacro RefreshAssociations
  WriteRegStr HKCU "${UNINSTALL}" "DisplayName" "Goldsmith"
  WriteRegStr HKCU "${UNINSTALL}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" "DisplayIcon" "${WINDOW}"
  WriteRegStr HKCU "${UNINSTALL}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL}" "NoRepair" 1
SectionEnd

; The user's data folder stays: it holds the edits that were not saved.
Section "Uninstall"
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Goldsmith.lnk"
  !insertmacro EachKind Dissociate
  !insertmacro RefreshAssociations
  DeleteRegKey HKCU "${UNINSTALL}"
SectionEnd
